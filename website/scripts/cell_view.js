// What a cell looks like: its editor, its buttons, and the words beside them.
import { makeEditor, setCode } from "./editor.js";
import { showOutputs } from "./outputs.js";
import { find, write } from "./page.js";

/** @import { Cell } from "./cell.js" */

export class CellView {
  /** @type {ReturnType<typeof makeEditor> | undefined} */
  editor;
  look = "";

  /** @param {Cell} cell */
  constructor(cell) {
    const { python, runner } = cell.lesson;
    this.cell = cell;
    this.root = cell.root;
    this.outputs = find(".outputs", this.root);
    this.button("run").onclick = () => runner.run(cell);
    this.button("stop").onclick = () => python.stop();
    this.button("restore").onclick = () => this.swapIn(cell.original);
    this.button("back").onclick = () => this.swapIn(this.earlierCode ?? cell.code);
  }

  openEditor() {
    const { cell } = this;
    const [onEdit, onRun] = [(/** @type {string} */ code) => cell.save({ code }), () => cell.lesson.runner.run(cell)];
    this.editor ??= makeEditor(find(".editor", this.root), cell.code, onEdit, onRun);
  }

  get earlierCode() {
    const { saved, code } = this.cell;
    return [saved.aside, saved.earned].find((each) => each !== undefined && each !== code);
  }

  /** @param {string} code */
  swapIn(code) {
    const { cell } = this;
    cell.swapIn(code);
    if (!cell.isExercise) cell.lesson.runner.run(cell);
  }

  /** @param {Output[]} outputs */
  showOutputs(outputs) {
    showOutputs(this.outputs, outputs);
  }

  /** Make a change to the code, without moving the widget from under the pointer. @param {() => void} change */
  holdingStill(change) {
    const top = () => this.cell.widgets.root.getBoundingClientRect().top;
    const before = top();
    change();
    if (before < innerHeight) scrollBy(0, top() - before);
  }

  /** @param {boolean} stale @param {boolean} waiting @param {Cell | undefined} culprit a broken cell above */
  show(stale, waiting, culprit) {
    const { cell, root } = this;
    const { python, answers, files } = cell.lesson;
    if (this.editor) setCode(this.editor, cell.code);
    const ready = python.phase === "ready";
    const passed = !waiting && answers.passed(cell.name);
    const showsSomething = this.outputs.children.length > 0 || cell.widgets.all.length > 0;
    const doubtful = Boolean(culprit) && (cell.heldBack || (showsSomething && !cell.isExercise));

    let words = "";
    if (waiting) words = !ready ? "Waiting for Python…" : cell.running ? "Running…" : "Waiting for the cells above…";
    else if (doubtful && cell.heldBack) words = "Not run, because a cell above failed. Run again to go on without it.";
    else if (doubtful) words = "Out of date: a cell above did not finish.";
    else if (passed) words = "✓ Passed";
    else if (stale && (showsSomething || cell.edited))
      words = cell.isExercise ? "Not checked as it stands." : "Out of date.";
    this.button("culprit").onclick = () => culprit?.view.reveal();
    cell.widgets.explain(culprit?.blocks || cell.broken ? "Until the cells down to here run, this leaves out" : "");
    files.offer(cell);

    const buttons = {
      stop: ready && waiting && (cell.running || !python.activity),
      restore: cell.edited,
      back: this.earlierCode !== undefined,
      culprit: doubtful && !waiting,
    };
    const back = this.earlierCode === cell.saved.aside ? "Bring mine back" : "Bring back what passed";
    const look = JSON.stringify([words, passed, stale || doubtful, waiting, buttons, back]);
    if (look === this.look) return; // every cell is told of every change, and a long page is slow to restyle
    this.look = look;
    write(find(".state", root), words);
    find(".state", root).dataset.passed = passed;
    [root.dataset.stale, root.ariaBusy] = [String(stale || doubtful), String(waiting)];
    write(this.button("back"), back);
    for (const [action, shown] of Object.entries(buttons)) this.button(action).hidden = !shown;
  }

  reveal() {
    this.root.closest("details")?.toggleAttribute("open", true);
    this.root.scrollIntoView({ block: "center" });
  }

  /** @param {string} action @returns {HTMLButtonElement} */
  button(action) {
    return find(`[data-do=${action}]`, this.root);
  }
}
