// A lesson's page: its cells, its questions, and the notebook to download.
import { element } from "../../labutils/widgets/view/dom.js";
import { Answers } from "./answers.js";
import { Cell, showOutputs } from "./cell.js";
import { breathe, find, say } from "./page.js";
import { showTally } from "./tally.js";

/** @import { Python } from "./python.js" */

export class Lesson {
  /** @param {Python} python */
  constructor(python) {
    const { name, code } = JSON.parse(find("#lesson").textContent);
    this.python = python;
    this.answers = new Answers(name);
    /** Each code cell's source. @type {string[]} */
    this.original = code;
  }

  /** Each code cell's source, with the learner's work in it. */
  get code() {
    const cells = [...this.original];
    for (const { dataset } of sections("[data-position]")) {
      const saved = this.answers.get(String(dataset.name));
      if (saved) cells[Number(dataset.position)] = saved.code;
    }
    return cells;
  }
}

/** @param {string} selector */
const sections = (selector) => /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);

/** @param {Python} python */
export async function openLesson(python) {
  const lesson = new Lesson(python);
  const showAnswers = () => {
    showTally(find(".tally"), lesson.answers);
    say(find("#storage"), lesson.answers.trouble);
  };
  lesson.answers.listeners.add(showAnswers);
  showAnswers();
  for (const question of sections(".question")) openQuestion(question, lesson.answers);
  offerDownload(find("#download"), lesson);

  const cells = sections(".live").map((root) => new Cell(root, lesson));
  const frames = sections("script.frames").map((script) => script.textContent);
  for (const { widgets } of cells) await widgets.showStored(frames.splice(0, widgets.root.children.length));
  for (const cell of cells) {
    await breathe();
    cell.open();
  }
}

/** @param {HTMLElement} root @param {Answers} answers */
function openQuestion(root, answers) {
  const [name, choices] = [String(root.dataset.name), [...root.querySelectorAll("button")]];
  for (const choice of choices) {
    const [code, passed] = [String(choice.dataset.code), choice.dataset.passed === "true"];
    const show = () => {
      for (const other of choices) other.ariaPressed = String(other === choice);
      showOutputs(find(".outputs", root), [{ type: "feedback", html: String(choice.dataset.feedback), passed }]);
    };
    choice.onclick = () => {
      show();
      // Reading why the other choices are wrong should not undo a right answer.
      if (!answers.get(name)?.passed) answers.update(name, { code, passed });
    };
    if (answers.get(name)?.code === code) show();
  }
}

/** @param {HTMLAnchorElement} link @param {Lesson} lesson */
function offerDownload(link, lesson) {
  link.onclick = async (event) => {
    event.preventDefault();
    const notebook = await fetch(link.href)
      .then((response) => response.json())
      .catch(() => null);
    say(find("#download-notice"), notebook ? "" : "The notebook did not arrive. Check your connection, and try again.");
    if (!notebook) return;
    const cells = notebook.cells.filter((/** @type {any} */ cell) => cell.cell_type === "code");
    for (const [position, source] of lesson.code.entries())
      if (source !== lesson.original[position])
        Object.assign(cells[position], { source, outputs: [], execution_count: null });
    const file = new Blob([JSON.stringify(notebook, null, 1)], { type: "application/x-ipynb+json" });
    const saver = element("a", document.body, { href: URL.createObjectURL(file), download: link.getAttribute("href") });
    saver.click();
    saver.remove();
  };
}
