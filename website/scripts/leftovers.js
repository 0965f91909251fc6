// Stored work for which the page has no editor: its cell has left the lesson, or was added in JupyterLab.
import { element } from "../../labutils/widgets/view/dom.js";
import { find } from "./page.js";

/** @param {HTMLElement} root @param {import("./answers.js").Answers} answers @param {CellData[]} cells */
export function showLeftovers(root, answers, cells) {
  const placed = new Set(cells.filter(({ kind }) => kind !== "fixed").map(({ name }) => name));
  const left = [...answers.cells].flatMap(([name, { code, ran, earned, aside }]) => {
    const versions = [...new Set([code, ran, earned, aside])].filter(Boolean);
    return placed.has(name) || !versions.length ? [] : [{ name, versions }];
  });
  if (root.dataset.shown === JSON.stringify(left)) return;
  [root.dataset.shown, root.hidden] = [JSON.stringify(left), !left.length];
  const list = find("div", root);
  list.replaceChildren();
  for (const { name, versions } of left) {
    element("p", list, { class: "aside" }, name);
    for (const code of versions) element("pre", list, {}, code);
    element("button", list, { class: "button" }, "Delete").onclick = () => {
      const nothing = { code: undefined, ran: undefined, earned: undefined, aside: undefined, files: undefined };
      if (confirm(`Delete your work on “${name}” for good?`)) answers.update(name, nothing);
    };
  }
}
