// Which cell runs next. Python gets one at a time, so that a widget never waits for more than one.
import { bases } from "./basis.js";

/** @import { Cell } from "./cell.js" */
/** @import { Python } from "./python.js" */
/** @typedef {{target: Cell, next: number, all: boolean}} Job the learner's request, and how far down it has got */

/** The longest that an exercise may hold up the cells below it. */
const PATIENCE_MS = 10_000;
const TOO_SLOW = "Stopped after 10 seconds, so that the cells below could run. Does a loop never end?";

export class Runner {
  /** @type {Cell[]} */
  cells = [];
  /** @type {Job[]} */
  jobs = [];
  /** The last cell to run unasked. */
  reach = -1;
  working = false;
  /** Whether this worker has run any code but the lesson's own. */
  altered = false;

  /** @param {Python} python @param {string} imports for each new namespace */
  constructor(python, imports) {
    this.python = python;
    this.imports = imports;
    python.onStart.add(() => {
      this.altered = false;
      this.startAfresh();
      this.work();
    });
    python.onStop.add(() => this.jobs.splice(0));
    python.listeners.add(() => python.phase === "ready" || this.show());
  }

  /** Run a cell, after those above it that have not run as they stand. @param {Cell} target */
  run(target, all = false) {
    if (this.python.phase === "failed") return target.display([{ type: "error", text: this.python.lack }]);
    if (!this.jobs.some((job) => job.target === target)) this.jobs.push({ target, next: 0, all });
    this.show();
    this.work();
  }

  runAll() {
    if (this.python.phase === "failed") return this.python.changed();
    // A learner's code can change more than its namespace, and a cell that is running may never end.
    if (this.altered || this.cells.some((cell) => cell.running && cell.edited)) this.python.stop("");
    else if (this.python.phase === "ready") this.startAfresh();
    this.jobs = [];
    for (const cell of this.cells) if (!cell.isExercise) cell.stopped = undefined;
    if (this.cells.length) this.run(this.cells[this.cells.length - 1], true);
  }

  /** Have the cells down to this one run, when there is nothing else to do. @param {number} index */
  prepare(index) {
    this.reach = Math.max(this.reach, index);
    this.work();
  }

  startAfresh() {
    for (const cell of this.cells) cell.lastRun = undefined;
    this.python.ask("start_afresh", { imports: this.imports }).catch(() => {});
  }

  async work() {
    if (this.working) return;
    this.working = true;
    await null; // so that all who are told of a new worker have had their turn
    while (this.python.phase === "ready") {
      const step = this.jobs.length ? this.advance(this.jobs[0]) : this.getAhead();
      if (!step) break;
      await step;
      this.show();
    }
    this.working = false;
  }

  /** @param {Job} job */
  async advance(job) {
    const [index, { target, all }] = [job.next++, job];
    const cell = this.cells[index];
    const asked = cell === target && !all;
    const wanted = all || cell.lastRun?.basis !== this.bases()[index];
    let failed = false;
    if (asked || (wanted && !(cell.edited && cell.stopped === cell.code))) {
      await this.execute(cell, cell.code, asked || all, asked);
      failed = cell.blocks;
    }
    if (cell === target || failed) this.jobs = this.jobs.filter((other) => other !== job);
    if (failed && cell !== target) {
      if (all) cell.view.reveal();
      else target.heldBack = true;
    }
  }

  /** Only code that has come to an end before runs unasked. */
  getAhead() {
    for (const cell of this.cells.slice(0, this.reach + 1)) {
      if (cell.blocks) return;
      if (!cell.lastRun && cell.stopped !== cell.settledCode) return this.execute(cell, cell.settledCode, false, false);
    }
  }

  /** @param {Cell} cell @param {string} code @param {boolean} anew show it as new @param {boolean} unlimited */
  async execute(cell, code, anew, unlimited) {
    const index = this.cells.indexOf(cell);
    // Its basis is what the cells above last ran, provided that they ran in order.
    const above = this.cells.map((each, k) => (k < index ? each.countedRun : undefined));
    const asRun = bases(
      this.cells.map((each, k) => above[k]?.signature ?? each.signature(k === index ? code : each.code)),
    );
    const inOrder = above.every((run, k) => !run || run.basis === asRun[k]);
    const limited = cell.isExercise && code !== cell.original && !unlimited;
    const timer = limited ? setTimeout(() => this.skipSlowCell(), PATIENCE_MS) : 0;
    this.altered ||= code !== cell.original;
    await cell.execute(code, inOrder ? asRun[index] : "", anew);
    clearTimeout(timer);
  }

  skipSlowCell() {
    const jobs = this.jobs.map((job) => ({ ...job, next: 0 }));
    this.python.stop(TOO_SLOW);
    this.jobs = jobs;
  }

  bases() {
    return bases(this.cells.map((cell) => cell.signature(cell.code)));
  }

  show = () => {
    const [current, job] = [this.bases(), this.jobs[0]];
    /** @type {Cell | undefined} */
    let culprit;
    for (const [index, cell] of this.cells.entries()) {
      const waiting = this.jobs.some(({ target, all, next }) => (all ? index >= next : cell === target));
      cell.view.show(cell.shownBasis !== current[index], waiting, culprit);
      if (cell.broken) culprit ??= cell;
    }
    document.body.dataset.busy = String(Boolean(job));
    this.python.report(
      job?.all ? `Running cell ${Math.min(job.next + 1, this.cells.length)} of ${this.cells.length}` : "",
    );
  };
}
