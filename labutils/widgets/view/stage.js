// All of a widget but its sliders: shows a feed's frames, and reports what the learner does. It fits nothing.
import { Toolbar } from "./controls.js";
import { element } from "./dom.js";
import { editByKeyboard, editByPointer, KEY_HELP, POINTER_HELP } from "./gestures.js";
import { Plot } from "./plot.js";

/** @import { Feed } from "./feed.js" */

const PLAY_MS = 120;

export class Stage {
  /** @type {Plot[]} */
  plots = [];
  /** Each layer's last words. @type {Map<string, Record<string, string>>} */
  texts = new Map();
  /** @type {unknown[]} */
  showing = [];
  layout = "";
  keyHelp = "";
  playing = 0;

  /** @param {Element} parent @param {Feed} feed @param {(position: number[]) => void} moveSliders */
  constructor(parent, feed, moveSliders) {
    this.feed = feed;
    this.moveSliders = moveSliders;
    this.root = element("div", parent, { class: "lab-stage" });
    const headline = element("div", this.root, { class: "lab-headline", role: "status" });
    /** @type {Record<string, HTMLElement>} */
    this.slots = {};
    for (const slot of ["verdict", "numbers", "advice"])
      this.slots[slot] = element("span", headline, { class: `lab-${slot}` });
    this.slots.equation = element("div", this.root, { class: "lab-equation" });
    this.grid = element("div", this.root, { class: "lab-panels" });
    this.slots.note = element("div", this.root, { class: "lab-note", role: "status" });
    this.toolbar = new Toolbar(this.root, (name, value) => this.use(name, value));
    this.slots.absence = element("div", this.root, { class: "lab-absence", role: "status" });
    this.sizes = new ResizeObserver((changes) => {
      for (const plot of this.plots) if (changes.some(({ target }) => target === plot.holder)) plot.resize();
    });
    feed.listeners.add(this.show);
    this.show();
  }

  dispose() {
    this.feed.listeners.delete(this.show);
    this.sizes.disconnect();
    clearInterval(this.playing);
  }

  show = () => {
    const { scene, problem, absence, current, ready } = this.feed;
    Object.assign(this.root.dataset, { version: scene.version, ready });
    const showing = [scene, absence, this.playing, problem, this.keyHelp, ...current.values()];
    const same = showing.map((part, k) => part === this.showing[k]);
    if (same.every(Boolean)) return; // frames for other stops have arrived
    this.showing = showing;
    if (!same.slice(0, 4).every(Boolean)) this.arrange(scene);
    for (const plot of this.plots) plot.show(current);
    this.write(current);
  };

  /** @param {Scene} scene */
  arrange(scene) {
    const layout = `${scene.panels.map(({ name, action }) => [name, action])}`;
    if (layout !== this.layout) {
      this.layout = layout;
      this.sizes.disconnect();
      this.grid.replaceChildren();
      this.plots = [new Plot(this.grid, scene.panels[0], scene)];
      const sides = element("div", this.grid, { class: "lab-sides", "data-count": scene.panels.length - 1 });
      this.plots.push(...scene.panels.slice(1).map((panel) => new Plot(sides, panel, scene)));
      for (const plot of this.plots) this.listen(plot);
    }
    for (const [k, plot] of this.plots.entries()) {
      plot.become(scene.panels[k]);
      plot.holder.classList.toggle("lab-edit", plot.panel.action === "edit" && !this.feed.absence);
    }
    const play = { name: "play", type: "toggle", label: "Play", help: "", value: Boolean(this.playing) };
    const controls = scene.controls.filter(({ type }) => !this.feed.absence || type === "copy");
    if (scene.sliders.some(({ playable }) => playable))
      controls.unshift({ ...play, options: [], enabled: true, row: 0 });
    if (!this.feed.out.acts) this.toolbar.show(controls); // or a menu would jump back while it is being used
  }

  /** @param {Plot} plot */
  listen(plot) {
    this.sizes.observe(plot.holder);
    if (plot.panel.action === "edit") {
      editByPointer(plot, this.feed.act);
      editByKeyboard(plot, this.feed.act, (keyHelp) => Object.assign(this, { keyHelp }).show());
    } else if (plot.panel.action === "pick") {
      plot.holder.classList.add("lab-pick");
      plot.holder.onclick = (event) => {
        const { at, within } = plot.locate(event);
        if (within) this.moveSliders(plot.values(at).reverse().map(Math.round));
      };
    }
  }

  /** Words whose frame has not arrived stay, but dimmed. @param {Map<string, Frame | undefined>} frames */
  write(frames) {
    const { scene, problem, absence } = this.feed;
    this.texts = new Map([...frames].map(([name, frame]) => [name, frame?.text ?? this.texts.get(name) ?? {}]));
    const text = Object.assign({ absence }, ...this.texts.values());
    const stale = [...this.texts].flatMap(([name, words]) => (frames.get(name) ? [] : Object.keys(words)));
    const [{ holder, panel }] = this.plots;
    const editable = panel.action === "edit" && !absence;
    const keyHelp = editable && this.keyHelp;
    text.note = [scene.notice, text.note].filter(Boolean).join(" ");
    this.slots.note.classList.toggle("lab-urgent", Boolean(problem || keyHelp || text.note));
    text.note = problem || keyHelp || text.note || `${text.hint ?? ""} ${editable ? POINTER_HELP : ""}`;
    for (const [slot, place] of Object.entries(this.slots)) {
      if (place.textContent !== (text[slot] ?? "")) place.textContent = text[slot] ?? "";
      place.classList.toggle(
        "lab-stale",
        stale.includes(slot) && !(slot === "note" && (problem || keyHelp || scene.notice)),
      );
    }
    this.root.classList.toggle("lab-judges", "verdict" in scene.layers);
    this.root.classList.toggle("lab-advises", "verdict" in scene.layers || panel.action === "edit");
    this.slots.verdict.style.setProperty("--tone", scene.tones[text.verdict] ?? "gray");
    holder.ariaLabel = [panel.title, text.verdict, text.numbers, editable && KEY_HELP].filter(Boolean).join(". ");
  }

  /** @type {Act} */
  use(name, value) {
    const control = this.feed.scene.controls.find((each) => each.name === name);
    if (!control) this.play();
    else if (control.type === "copy") this.copy(control);
    else this.feed.act(name, value);
  }

  /** @param {Control} control */
  async copy({ name, label, value }) {
    const { scene, position } = this.feed;
    const button = /** @type {HTMLElement} */ (this.toolbar.made.get(name));
    let text = String(value);
    for (const [k, slider] of scene.sliders.entries())
      text = text.replace(`{${slider.name}}`, slider.literals[position[k]]);
    try {
      await navigator.clipboard.writeText(text);
    } catch {
      return void prompt("The browser keeps this page from the clipboard. Copy from here:", text);
    }
    button.style.minWidth = `${button.offsetWidth}px`;
    button.textContent = "Copied";
    setTimeout(() => button.replaceChildren(label), 1500);
  }

  /** Start or stop stepping along the playable slider. */
  play() {
    const k = this.feed.scene.sliders.findIndex(({ playable }) => playable);
    const atEnd = () => this.feed.position[k] === this.feed.scene.sliders[k].stops.length - 1;
    const go = (/** @type {number} */ index) => this.moveSliders(this.feed.position.with(k, index));
    if (!this.playing && atEnd()) go(0);
    clearInterval(this.playing);
    this.playing = this.playing
      ? 0
      : setInterval(() => (atEnd() ? this.play() : go(this.feed.position[k] + 1)), PLAY_MS);
    this.show();
  }
}
