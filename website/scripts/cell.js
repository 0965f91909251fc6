// A cell that the learner can edit and run: an exercise, or the code of a widget.
import { element } from "../../labutils/widgets/view/dom.js";
import { makeEditor } from "./editor.js";
import { find } from "./page.js";
import { Widgets } from "./widgets.js";

/** @import { Lesson } from "./lesson.js" */

export class Cell {
  running = false;
  /** The learner's code, while "Start again" can still be taken back. */
  setAside = "";

  /** @param {HTMLElement} root @param {Lesson} lesson */
  constructor(root, lesson) {
    this.root = root;
    this.lesson = lesson;
    this.name = String(root.dataset.name);
    this.position = Number(root.dataset.position);
    this.original = lesson.original[this.position];
    this.isExercise = root.classList.contains("exercise");
    this.hint = find(".state", root).textContent;
    const recipe = this.recipe(this.original, lesson.original);
    this.widgets = new Widgets(find(".widgets", root), this.name, lesson.python, recipe);
  }

  get saved() {
    return this.lesson.answers.get(this.name);
  }

  get code() {
    return this.saved?.code ?? this.original;
  }

  open() {
    const editor = makeEditor(find(".editor", this.root), this.code, this.edited, () => this.run());
    this.button("run").onclick = () => this.run();
    this.button("stop").onclick = () => this.lesson.python.stop();
    this.button("restore").onclick = () => {
      const [mine, insert] = [this.setAside ? "" : this.code, this.setAside || this.original];
      editor.dispatch({ changes: { from: 0, to: editor.state.doc.length, insert } });
      this.setAside = mine;
      this.show();
      if (!this.isExercise) this.run();
    };
    this.lesson.python.listeners.add(() => this.running && this.show());
    this.show();
    // Only code that has come to an end before runs unasked.
    const ran = this.saved?.ran;
    if (ran && ran !== this.original) this.run(ran);
  }

  /** @param {string} code */
  edited = (code) => {
    this.setAside = "";
    this.lesson.answers.update(this.name, { code });
    this.show();
  };

  async run(code = this.code) {
    if (this.running) return;
    this.running = true;
    this.show();
    try {
      /** @type {{outputs: Output[], scenes: Scene[]}} */
      const { outputs, scenes } = await this.widgets.remake(this.recipe(code, this.lesson.code));
      const verdicts = outputs.flatMap((output) => (output.type === "feedback" ? output.passed : []));
      const passed = verdicts.length > 0 && verdicts.every(Boolean);
      if (this.isExercise) this.lesson.answers.update(this.name, { code: this.code, passed });
      else if (scenes.length && this.saved) this.lesson.answers.update(this.name, { code: this.code, ran: code });
      if (this.isExercise && !verdicts.length && outputs.at(-1)?.type !== "error")
        outputs.push({
          type: "error",
          text: `Nothing was checked. End the cell with:\n${this.original.split("\n").at(-1)}`,
        });
      showOutputs(find(".outputs", this.root), outputs);
    } catch (error) {
      showOutputs(find(".outputs", this.root), [{ type: "error", text: /** @type {Error} */ (error).message }]);
    }
    this.running = false;
    this.show();
  }

  /** @param {string} source @param {string[]} cells @returns {Recipe} */
  recipe(source, cells) {
    return { method: "run", values: { source, earlier: cells.slice(0, this.position) } };
  }

  show() {
    const [state, restore] = [find(".state", this.root), this.button("restore")];
    const underway = this.running && this.lesson.python.phase === "ready";
    const passed = !this.running && this.saved?.passed === true;
    const activity = underway ? "Running…" : "Waiting for Python…";
    state.textContent = this.running ? activity : passed ? "✓ Passed at the last check" : this.hint;
    state.dataset.passed = passed;
    this.root.ariaBusy = String(this.running);
    this.button("stop").hidden = !underway;
    restore.hidden = this.running || (this.code === this.original && !this.setAside);
    restore.textContent = this.setAside ? "Bring mine back" : "Start again";
  }

  /** @param {string} action @returns {HTMLButtonElement} */
  button(action) {
    return find(`[data-do=${action}]`, this.root);
  }
}

/** @param {HTMLElement} place @param {Output[]} outputs */
export function showOutputs(place, outputs) {
  place.replaceChildren();
  for (const output of outputs) {
    // Feedback is the one HTML that Python sends, and `Feedback.as_html` escapes all that it quotes.
    if (output.type === "feedback") element("div", place, { class: "feedback" }).innerHTML = output.html;
    else element("pre", place, { class: output.type === "error" ? "error" : "printed" }, output.text.trimEnd());
  }
}
