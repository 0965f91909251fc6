// A lesson's page, put together.
import { Answers } from "./answers.js";
import { bases } from "./basis.js";
import { Cell } from "./cell.js";
import { Files } from "./files.js";
import { showLeftovers } from "./leftovers.js";
import { showOutputs } from "./outputs.js";
import { breathe, find, findAll, say } from "./page.js";
import { onDrop } from "./picking.js";
import { openQuestion } from "./question.js";
import { Runner } from "./runner.js";
import { showTally } from "./tally.js";
import { loadNotebook, offerTransfer } from "./transfer.js";
import { Widgets } from "./widgets.js";

/** @import { Python } from "./python.js" */

/** @param {string} name @returns {HTMLElement} */
const sectionOf = (name) => find(`[data-name="${CSS.escape(name)}"]`);

export class Lesson {
  /** @param {Python} python */
  constructor(python) {
    /** @type {LessonData} */
    this.data = JSON.parse(find("#lesson").textContent);
    this.python = python;
    this.answers = new Answers(this.data.name);
    this.files = new Files(this); // before the runner, since a new worker needs its files first
    this.runner = new Runner(python, this.data.imports);
    const live = this.data.cells.filter(({ kind }) => kind === "code" || kind === "exercise");
    this.runner.cells = live.map((data) => new Cell(sectionOf(data.name), data, this));
    const first = bases(live.map(({ code }) => code));
    for (const [k, cell] of this.runner.cells.entries()) cell.firstBasis = cell.shownBasis = cell.made.basis = first[k];
  }

  async open() {
    const { answers, data, runner } = this;
    for (const cell of runner.cells)
      if (cell.saved.code === cell.original) cell.save({ code: undefined, earned: undefined });
    for (const each of data.cells) if (each.kind === "question") openQuestion(sectionOf(each.name), each, answers);
    answers.listeners.add(this.showWork);
    this.showWork();
    // Another tab says when it stores anything, but not to a page that is waiting behind the Back button.
    for (const event of ["storage", "pageshow", "focus"]) addEventListener(event, answers.refresh);
    addEventListener("beforeunload", (event) => answers.unstored.size && event.preventDefault());
    offerTransfer(this);
    onDrop((files, onto) => this.takeDropped(files, onto));
    find("#run-all").onclick = () => runner.runAll();

    runner.working = true; // no cell may run before its stored widgets are there to be joined
    await this.showStored();
    runner.working = false;
    runner.show();
    this.prepareAhead();
    for (const cell of runner.cells) {
      await breathe();
      cell.view.openEditor();
    }
  }

  showWork = () => {
    showTally(find(".tally"), this.answers);
    say(find("#storage span"), this.answers.trouble);
    find("#storage").hidden = !this.answers.trouble;
    showLeftovers(find("#leftovers"), this.answers, this.data.cells);
    this.runner.show();
  };

  /** The outputs that came with the page. Widgets go first, since the sliders are what a learner reaches for. */
  async showStored() {
    for (const { name } of this.data.cells) {
      const frames = findAll(`script[data-frames="${CSS.escape(name)}"]`).map((script) => script.textContent);
      if (!frames.length) continue;
      const cell = this.runner.cells.find((each) => each.name === name);
      const widgets = cell?.widgets ?? new Widgets(find(".widgets", sectionOf(name)), name, this.python);
      if (!cell) widgets.explain("Outside JupyterLab, this leaves out");
      await widgets.showStored(frames);
    }
    for (const { name, outputs } of this.data.cells) {
      if (outputs.some(({ type }) => type === "plot")) await breathe();
      if (outputs.length) showOutputs(find(".outputs", sectionOf(name)), outputs);
    }
  }

  /**
   * Run cells before they are asked for, but only those that the learner has gone past, and those that must run to
   * be shown rightly. The rest wait, so that the learner's first run of a cell is its first.
   */
  prepareAhead() {
    const { runner } = this;
    const outOfDate = runner.bases().map((basis, k) => basis !== runner.cells[k].firstBasis);
    const look = () => {
      const due = runner.cells.findLastIndex(({ root, widgets }, k) => {
        const { top, bottom } = (root.closest("details") ?? root).getBoundingClientRect();
        return bottom < 0 || ((outOfDate[k] || widgets.all.length > 0) && top < 1.5 * innerHeight);
      });
      runner.prepare(due);
    };
    for (const event of ["scroll", "resize"]) addEventListener(event, look, { passive: true });
    for (const [k, { root }] of runner.cells.entries()) root.addEventListener("focusin", () => runner.prepare(k - 1));
    look();
  }

  /** @param {File[]} files @param {Element} onto */
  takeDropped(files, onto) {
    if (files[0]?.name.endsWith(".ipynb")) return loadNotebook(this, files[0]);
    const { cells } = this.runner;
    const readers = cells.filter(({ root }) => !find(".files", root).hidden);
    const distance = (/** @type {Cell} */ { root }) => Math.abs(root.getBoundingClientRect().top - innerHeight / 3);
    const [nearest] = (readers.length ? readers : cells).toSorted((one, other) => distance(one) - distance(other));
    const cell = cells.find(({ root }) => root.contains(onto)) ?? nearest;
    if (cell) this.files.take(files, cell);
  }
}
