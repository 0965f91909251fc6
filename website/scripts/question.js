// A question's buttons. Each choice was marked when the site was built.
import { showOutputs } from "./outputs.js";
import { find, findAll } from "./page.js";

/** @param {HTMLElement} root @param {CellData} data @param {import("./answers.js").Answers} answers */
export function openQuestion(root, { name, choices }, answers) {
  const buttons = findAll("button", root);
  /** @param {number} chosen */
  const show = (chosen) => {
    for (const [k, button] of buttons.entries()) button.ariaPressed = String(k === chosen);
    showOutputs(find(".outputs", root), chosen < 0 ? [] : [choices[chosen][1]]);
  };
  for (const [k, [code, { passed }]] of choices.entries())
    buttons[k].onclick = () => {
      answers.refresh();
      // Reading why the other choices are wrong should not undo a right answer.
      if (!answers.passed(name)) answers.update(name, { code, earned: passed ? code : undefined });
      show(k);
    };

  /** @type {string | undefined} */
  let shown;
  const follow = () => {
    const { code } = answers.get(name);
    if (code === shown) return;
    shown = code;
    const chosen = choices.findIndex(([choice]) => letterIn(choice) === letterIn(code ?? ""));
    show(chosen);
    // It may have come from a loaded notebook, or from an edition with other choices.
    const passed = chosen >= 0 && choices[chosen][1].passed;
    if (passed !== answers.passed(name)) answers.update(name, { earned: passed ? code : undefined });
  };
  answers.listeners.add(follow);
  follow();
}

/** @param {string} code */
function letterIn(code) {
  return code.match(/^check\(.*?,\s*["'][\s(]*([a-z])[\s).]*["']/im)?.[1].toLowerCase();
}
