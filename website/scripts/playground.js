// The playground: the whole widget, links to its state, and the learner's own file.
import { element } from "../../labutils/widgets/view/dom.js";
import { find, say } from "./page.js";
import { Widgets } from "./widgets.js";

/** @import { Python } from "./python.js" */

/** @param {unknown} error */
const wordsOf = (error) => /** @type {Error} */ (error).message;
/** @param {string} link @returns {Recipe} */
const fromLink = (link) => ({ method: "open_link", values: { link } });

/** @param {Python} python */
export async function openPlayground(python) {
  const widgets = new Widgets(find(".widgets"), "playground", python, fromLink(""));
  widgets.root.hidden = location.hash.length > 1; // the usual widget must not pass for the one in a link
  await widgets.showStored([find("script.frames").textContent]);
  find("#share").onclick = () => copyLink(widgets);
  takeFiles(find("#own-data"), widgets);
  addEventListener("hashchange", () => openLink(widgets));
  if (location.hash.length > 1) openLink(widgets);
}

/** @param {Widgets} widgets */
async function openLink(widgets) {
  const notice = find("#link-notice");
  widgets.root.hidden = true;
  say(notice, "The link will open as soon as Python is ready.");
  try {
    await widgets.remake(fromLink(location.hash.slice(1)));
    say(notice, "");
  } catch (error) {
    say(notice, `${wordsOf(error)} The widget below is not the link's.`);
  }
  widgets.root.hidden = false;
}

/** @param {Widgets} widgets */
async function copyLink({ python, place, all: [{ feed }] }) {
  const [box, words, field] = [find("#shared"), find("#shared p"), find("#shared input")];
  [box.hidden, field.hidden, words.textContent] = [false, true, "Waiting for Python…"];
  const made = python.ask("link", { place, position: feed.position });
  const address = made.then(({ link }) => new URL(`#${link}`, location.href).href);
  const copied = copy(address);
  try {
    [field.value, field.hidden] = [await address, false];
    const lead = (await copied) ? "Copied." : "Copy the link from this box.";
    const warning = (await made).own_data
      ? " It holds the columns that you chose, so whoever has it can read them."
      : "";
    words.textContent = `${lead} It opens the widget as it is now.${warning}`;
  } catch (error) {
    words.textContent = wordsOf(error);
  }
}

/** Safari opens the clipboard only during the click, so it is handed a promise. @param {Promise<string>} text */
async function copy(text) {
  const content = text.then((words) => new Blob([words], { type: "text/plain" }));
  content.catch(() => {}); // the caller reports it
  try {
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": content })]);
    return true;
  } catch {
    return false;
  }
}

/** @param {HTMLElement} root @param {Widgets} widgets */
function takeFiles(root, widgets) {
  const [form, notice, account, picker] = ["form", ".notice", "#account", "input"].map((part) => find(part, root));
  /** @param {string} field */
  const chosen = (field) => JSON.parse(form.elements[field].value);
  let [name, file] = ["", new Blob()];

  /** @param {() => Promise<void>} work */
  const attempt = async (work) => {
    say(notice, `Reading ${name}…`);
    account.hidden = true;
    await work().then(
      () => say(notice, ""),
      (error) => say(notice, wordsOf(error)),
    );
  };
  const draw = async () => {
    const x = [chosen("x1"), chosen("x2")].filter((column) => column !== null);
    const options = ["y", "decimal", "day_first", "encoding"].map((field) => [field, chosen(field)]);
    const values = { name, choices: { x, ...Object.fromEntries(options) } };
    const result = await widgets.remake({ method: "open_file", values, file });
    [find("summary", account).textContent, find("pre", account).textContent] = result.account;
    account.hidden = false;
    say(find("#link-notice"), "");
    history.replaceState(null, "", location.pathname); // a link in the address no longer describes the widget
  };
  const list = async () => {
    [form.hidden, find("#columns").hidden] = [false, true];
    const columns = await widgets.python.ask("list_columns", { name, encoding: chosen("encoding") }, file);
    const { x1, x2, y } = form.elements;
    for (const menu of [x1, x2, y]) {
      menu.replaceChildren();
      if (menu === x2) element("option", menu, { value: "null" }, "none");
      for (const [position, column] of columns.entries()) element("option", menu, { value: position }, column);
    }
    [y.selectedIndex, find("#columns").hidden] = [columns.length - 1, false];
    await draw();
  };
  /** @param {File | undefined} given */
  const take = (given) => {
    if (!given) return;
    name = given.name;
    form.reset();
    root.scrollIntoView({ block: "nearest" });
    attempt(async () => {
      // A copy, since the file may change on disk. One byte past the limit is enough for the reader to refuse it.
      file = new Blob([await given.slice(0, Number(root.dataset.megabytes) * 1e6 + 1).arrayBuffer()]);
      picker.value = "";
      await list();
    });
  };

  picker.onchange = () => take(picker.files[0]);
  form.onchange = (/** @type {Event} */ { target }) => attempt(target === form.elements.encoding ? list : draw);
  document.ondragover = (event) => {
    event.preventDefault();
    document.body.classList.add("dropping");
  };
  document.ondragleave = () => document.body.classList.remove("dropping");
  document.ondrop = (event) => {
    event.preventDefault();
    document.body.classList.remove("dropping");
    take(event.dataTransfer?.files[0]);
  };
}
