// The widgets in one place on a page. They start from stored frames, and become whole when Python arrives.
import { element } from "../../labutils/widgets/view/dom.js";
import { Feed } from "../../labutils/widgets/view/feed.js";
import { needingPython, showOnPage, unpack } from "../../labutils/widgets/view/saved.js";
import { breathe } from "./page.js";
import { Unanswered } from "./python.js";

/** @import { Python } from "./python.js" */

export class Widgets {
  /** @type {Widget[]} */
  all = [];

  /** @param {HTMLElement} root @param {string} place @param {Python} python @param {Recipe} recipe */
  constructor(root, place, python, recipe) {
    this.root = root;
    this.place = place;
    this.python = python;
    this.recipe = recipe;
    python.listeners.add(() => {
      if (python.phase !== "ready") for (const widget of this.all) widget.awaitPython();
    });
    python.onStart.add(() => this.revive());
  }

  /** Show the frames that came with the page, which are what the recipe makes. @param {string[]} stored */
  async showStored(stored) {
    for (const [number, packed] of stored.entries()) {
      const [first, ...pieces] = packed.split(" "); // see stored_frames.py
      const scene = await unpack(first);
      for (const piece of pieces) Object.assign(scene.frames, (await unpack(piece)).frames);
      await breathe();
      this.all.push(new Widget(this.root.children[number], this, number, scene));
    }
    if (this.python.phase === "ready") this.revive();
  }

  /** Make other widgets in place of these, if the recipe gives any. @param {Recipe} recipe */
  async remake(recipe) {
    const result = await this.follow(recipe);
    if (result.scenes.length) {
      for (const widget of this.all) widget.close();
      this.recipe = recipe;
      this.all = result.scenes.map((/** @type {Scene} */ scene, /** @type {number} */ number) => {
        return new Widget(element("div", this.root, { class: "lab-example" }), this, number, scene).join(scene);
      });
    }
    return result;
  }

  /** Make them again in a new worker, and repeat what the learner did to them. */
  async revive() {
    const widgets = [...this.all];
    if (!widgets.length) return;
    try {
      const [made, ...scenes] = await Promise.allSettled([this.follow(this.recipe), ...widgets.map((w) => w.replay())]);
      if (made.status === "rejected") throw made.reason;
      for (const [number, scene] of scenes.entries()) {
        if (scene.status === "rejected") throw made.value.outputs?.at(-1)?.text ?? scene.reason;
        widgets[number].join(scene.value);
      }
    } catch (error) {
      if (error instanceof Unanswered) return;
      for (const widget of widgets) widget.leave(`Only the sliders work, since Python could not make this: ${error}`);
    }
  }

  /** @param {Recipe} recipe */
  follow({ method, values, file }) {
    return this.python.ask(method, { place: this.place, ...values }, file);
  }
}

class Widget {
  /** Each action so far, with where the sliders stood. @type {{message: any, position: number[]}[]} */
  journal = [];
  closed = false;

  /** @param {Element} root @param {Widgets} group @param {number} number @param {Scene} scene */
  constructor(root, group, number, scene) {
    this.root = root;
    this.python = group.python;
    this.address = { place: group.place, number };
    this.feed = new Feed(scene, (message) => this.send(message));
    this.stage = showOnPage(root, this.feed);
    this.awaitPython();
  }

  awaitPython() {
    const needs = needingPython(this.feed.scene).join(", ") || (this.feed.ready ? "" : "new fits");
    const lead = this.python.phase === "failed" ? "Without Python, this leaves out" : "Waiting for Python";
    this.leave(needs && `${lead}: ${needs}.`);
  }

  /** @param {string} absence */
  leave(absence) {
    this.root.setAttribute("data-live", "false");
    if (absence !== this.feed.absence) Object.assign(this.feed, { absence }).changed();
  }

  replay() {
    return this.python.ask("replay", { ...this.address, journal: this.journal, position: this.feed.position });
  }

  /** Take up the conversation with Python, from its scene. @param {Scene} scene */
  join(scene) {
    const { feed } = this;
    if (this.closed) return this;
    const stillRight = feed.out.acts ? {} : feed.frames; // unless an action went unanswered
    Object.assign(feed, { absence: "", out: { acts: 0, wants: 0 }, waitingMove: null });
    feed.receive({ ...scene, type: "scene", frames: { ...stillRight, ...scene.frames } });
    this.root.setAttribute("data-live", "true");
    return this;
  }

  /** @param {any} message */
  async send(message) {
    if (this.closed) return;
    const { position } = this.feed;
    if (message.type === "act") {
      const last = this.journal.at(-1)?.message;
      if (message.name === "move" && last?.value?.drag === message.value.drag) this.journal.pop();
      this.journal.push({ message, position });
    }
    try {
      for (const answer of await this.python.ask("tell", { ...this.address, message, position })) {
        this.feed.receive(answer);
        // A switch to classification, for one, moves a slider.
        if (answer.type === "scene" && `${answer.position}` !== `${position}`) this.feed.moveTo(answer.position);
      }
    } catch (error) {
      if (!(error instanceof Unanswered)) this.feed.receive({ type: "problem", to: message.type, text: `${error}` });
    }
  }

  close() {
    this.closed = true;
    this.stage.dispose();
    this.root.remove();
  }
}
