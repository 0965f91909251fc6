// A cell that the learner can edit and run: its code, its last run, and what is stored of them.
import { CellView } from "./cell_view.js";
import { find, wordsOf } from "./page.js";
import { Unanswered } from "./python.js";
import { Widgets } from "./widgets.js";

/** @import { Lesson } from "./lesson.js" */

export class Cell {
  running = false;
  /** Whether it was asked for, but a cell above failed first. */
  heldBack = false;
  /** In the present namespace. @type {{signature: string, basis: string, failed: boolean} | undefined} */
  lastRun;
  /** The code that was last stopped here, which is passed over until it is asked for. @type {string | undefined} */
  stopped;
  /** That of the outputs on the page. See basis.js. */
  shownBasis = "";
  /** That of the lesson as it came. */
  firstBasis = "";

  /** @param {HTMLElement} root @param {CellData} data @param {Lesson} lesson */
  constructor(root, { name, kind, code, outputs }, lesson) {
    this.root = root;
    this.name = name;
    this.lesson = lesson;
    this.original = code;
    this.isExercise = kind === "exercise";
    this.meantToFail = outputs.at(-1)?.type === "error";
    this.widgets = new Widgets(find(".widgets", root), name, lesson.python, () => this.keepWidgetEdits());
    /** Where the widgets came from: `source` made them, and `code` is that with the learner's edits written in. */
    this.made = { source: code, code, meaning: code, basis: "" };
    this.view = new CellView(this);
  }

  get saved() {
    return this.lesson.answers.get(this.name);
  }

  get code() {
    return this.saved.code ?? this.original;
  }

  get edited() {
    return this.code !== this.original;
  }

  get settledCode() {
    return (this.edited ? this.saved.ran : undefined) ?? this.original;
  }

  /** Whether the cells below lack what this one should have given them. */
  get broken() {
    const failed = this.lastRun?.failed && (this.edited || !this.meantToFail);
    return !this.isExercise && (failed || this.stopped === this.code);
  }

  /** The learner's own error halts the cells below. Any other may come from a broken exercise, which must not. */
  get blocks() {
    return !this.isExercise && this.edited && Boolean(this.lastRun?.failed);
  }

  /** What code amounts to for other cells. A widget's edits are no news to them, and a new file is. @param {string} code */
  signature(code) {
    return this.meaning(code) + this.lesson.files.stamp(code);
  }

  /** @param {string} code */
  meaning(code) {
    return code === this.made.code ? this.made.meaning : code;
  }

  /** A stopped cell is passed over, so whatever ran in its place counts as it does. */
  get countedRun() {
    return this.stopped === this.code ? undefined : this.lastRun;
  }

  /** @param {Saved} changes Code that is the lesson's own is not stored, so that a new edition can change it. */
  save(changes) {
    const own = Object.entries(changes).map(([field, value]) => [field, value === this.original ? undefined : value]);
    this.lesson.answers.update(this.name, Object.fromEntries(own));
  }

  /** Put other code in the editor, and keep the learner's within reach. @param {string} code */
  swapIn(code) {
    if (code !== this.code) this.save({ code, aside: this.code });
  }

  /** @param {string} code @param {string} basis @param {boolean} anew whether the learner asked to see it run */
  async execute(code, basis, anew) {
    const { python, runner } = this.lesson;
    const lastRun = { signature: this.signature(code), basis, failed: true };
    const { made, widgets } = this;
    // After a Stop, the widgets are made as before and their edits replayed, which keeps Undo.
    const same = basis !== "" && basis === made.basis && code === made.code && !(anew && widgets.touched);
    const source = same ? made.source : code;
    const sliders = runner.cells.filter((cell) => cell !== this && cell.widgets.live);
    [this.running, this.heldBack] = [true, false];
    runner.show();
    const release = widgets.hold();
    try {
      const values = {
        source,
        sliders: Object.fromEntries(sliders.map((cell) => [cell.name, cell.widgets.positions])),
      };
      /** @type {CellResult} */
      const result = await python.ask("run", { place: this.name, ...values });
      this.lastRun = { ...lastRun, failed: result.failed };
      if (this.stopped === code) this.stopped = undefined;
      for (const [place, number, scene] of result.changed)
        sliders.find(({ name }) => name === place)?.widgets.all[number].follow(scene);
      this.conclude(code, result, anew || basis !== this.shownBasis || result.failed, basis);
      if (result.scenes && same && result.scenes.length === widgets.all.length)
        await widgets.resume(result.scenes, anew);
      else if (result.scenes) {
        this.made = { source, code, meaning: this.meaning(code), basis };
        widgets.replace(result.scenes);
      }
    } catch (error) {
      const [text, stopped] = [wordsOf(error), error instanceof Unanswered];
      // The lesson as it came is known to end, so a Stop that catches it is no fault of the cell's.
      const suspect = basis !== this.firstBasis;
      if (!stopped) this.lastRun = lastRun;
      else if (text && suspect) this.passOver(code);
      if (text && (anew || suspect)) this.display([{ type: "error", text }], suspect ? basis : "");
    }
    release();
    this.running = false;
  }

  /** @param {string} code */
  passOver(code) {
    this.stopped = code;
    if (this.saved.ran === code && this.isExercise) this.save({ ran: undefined });
  }

  /** @param {string} code @param {CellResult} result @param {boolean} news @param {string} basis */
  conclude(code, { outputs, failed }, news, basis) {
    const verdicts = outputs.flatMap((output) => (output.type === "feedback" ? output.passed : []));
    if (this.isExercise && !verdicts.length && !failed) {
      const text = `Nothing was checked. End the cell with:\n${this.original.split("\n").at(-1)}`;
      outputs.push({ type: "error", text });
    }
    if (news && (code === this.code || this.stopped === undefined)) this.display(outputs, basis);

    const { ran = this.original, earned } = this.saved;
    const own = outputs.some((output) => output.type === "feedback" && output.name === this.name);
    const passed = this.isExercise && own && verdicts.every(Boolean);
    if (passed ? earned !== code : earned === code) this.save({ earned: passed ? code : undefined });
    if (code === this.code && ran !== code && (this.isExercise || !failed)) this.save({ ran: code });
  }

  /** @param {Output[]} outputs */
  display(outputs, basis = this.shownBasis) {
    this.shownBasis = basis;
    this.view.showOutputs(outputs);
  }

  /** The cell's code is where a widget's points are kept, for a reload and for the downloaded notebook. */
  async keepWidgetEdits() {
    const { made } = this;
    const code = await this.lesson.python.ask("code_with_edits", { place: this.name }).catch(() => made.code);
    if (made !== this.made || code === made.code) return;
    const typedSince = this.code !== made.code;
    made.code = code;
    this.view.holdingStill(() => this.save(typedSince ? { ran: code } : { code, ran: code }));
  }
}
