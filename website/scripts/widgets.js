// The widgets in one place on a page. They start from stored frames, and become whole when Python has made them too.
import { element } from "../../labutils/widgets/view/dom.js";
import { Feed } from "../../labutils/widgets/view/feed.js";
import { needingPython, showOnPage, unpack } from "../../labutils/widgets/view/saved.js";
import { breathe } from "./page.js";
import { Unanswered } from "./python.js";

/** @import { Python } from "./python.js" */

const REST_MS = 150;

export class Widgets {
  /** @type {Widget[]} */
  all = [];
  /** Why they are not whole, if it is not for want of Python. */
  obstacle = "";
  /** Messages wait for this, while Python is making the widgets again. @type {Promise<unknown> | undefined} */
  held;
  timer = 0;

  /** @param {HTMLElement} root @param {string} place @param {Python} python @param {() => void} onEdit */
  constructor(root, place, python, onEdit = () => {}) {
    this.root = root;
    this.place = place;
    this.python = python;
    this.onEdit = onEdit;
    python.listeners.add(() => {
      if (python.phase !== "ready") for (const widget of this.all) widget.leave();
    });
  }

  get live() {
    return this.all.length > 0 && this.all.every(({ live }) => live);
  }

  get touched() {
    return this.all.some(({ journal }) => journal.length);
  }

  get positions() {
    return this.all.map(({ feed }) => feed.position);
  }

  /** Show the frames that came with the page. @param {string[]} stored */
  async showStored(stored) {
    for (const [number, packed] of stored.entries()) {
      const [first, ...pieces] = packed.split(" "); // see stored_frames.py
      const scene = await unpack(first);
      for (const piece of pieces) Object.assign(scene.frames, (await unpack(piece)).frames);
      await breathe();
      this.all.push(Object.assign(new Widget(this.root.children[number], this, number, scene), { asStored: true }));
    }
  }

  /** Show what Python has made, in place of these. @param {Scene[]} scenes */
  replace(scenes) {
    for (const widget of this.all) widget.close();
    this.all = scenes.map((scene, number) => {
      return new Widget(element("div", this.root, { class: "lab-example" }), this, number, scene).join(scene);
    });
  }

  /** Python has made these same widgets. Repeat what the learner did to them. @param {Scene[]} scenes */
  async resume(scenes, resetSliders = false) {
    for (const [number, widget] of this.all.entries()) {
      const { address, journal, feed } = widget;
      const moved = !resetSliders && (journal.length || `${feed.position}` !== `${scenes[number].position}`);
      widget.join(
        moved ? await this.python.ask("replay", { ...address, journal, position: feed.position }) : scenes[number],
      );
      if (resetSliders) feed.moveTo(scenes[number].position);
    }
    if (this.touched) this.edited();
  }

  /** @returns {() => void} to call when Python has made the widgets again */
  hold() {
    let release = () => {};
    this.held = new Promise((resolve) => {
      release = () => resolve(undefined);
    });
    return release;
  }

  /** @param {string} obstacle */
  explain(obstacle) {
    if (obstacle === this.obstacle) return;
    this.obstacle = obstacle;
    for (const widget of this.all) if (!widget.live) widget.leave();
  }

  /** Tell of an edit once the pointer has come to rest. */
  edited() {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.live && this.onEdit(), this.all.some(({ feed }) => feed.dragging) ? REST_MS : 0);
  }
}

class Widget {
  /** Each action so far, with where the sliders stood. @type {{message: any, position: number[]}[]} */
  journal = [];
  live = false;
  closed = false;
  /** Whether its frames are those that came with the page, which Python need not make again. */
  asStored = false;

  /** @param {Element} root @param {Widgets} group @param {number} number @param {Scene} scene */
  constructor(root, group, number, scene) {
    this.root = root;
    this.group = group;
    this.address = { place: group.place, number };
    this.feed = new Feed(scene, (message) => this.send(message));
    this.stage = showOnPage(root, this.feed);
    this.leave();
  }

  /** Do without Python for now. */
  leave() {
    const { feed, group } = this;
    const needs = needingPython(feed.scene).join(", ") || (feed.ready ? "" : "new fits");
    const lead = group.python.phase === "failed" ? "Without Python, this leaves out" : "Waiting for Python";
    const absence = needs && `${group.obstacle || lead}: ${needs}.`;
    this.live = false;
    this.root.setAttribute("data-live", "false");
    if (absence !== feed.absence) Object.assign(feed, { absence }).changed();
  }

  /** Take up the conversation with Python, from its scene. @param {Scene} scene */
  join(scene) {
    const { feed } = this;
    if (this.closed) return this;
    this.live = true;
    Object.assign(feed, { absence: "", out: { acts: 0, wants: 0 }, waitingMove: null });
    feed.receive({ ...scene, type: "scene", frames: { ...(this.asStored ? feed.frames : {}), ...scene.frames } });
    this.root.setAttribute("data-live", "true");
    return this;
  }

  /** Show what another cell has done to it. @param {Scene} scene */
  follow(scene) {
    this.asStored = false;
    this.join(scene).feed.moveTo(scene.position);
  }

  /** @param {any} message */
  async send(message) {
    const { position } = this.feed;
    await this.group.held;
    if (this.closed || !this.live) return;
    if (message.type === "act") {
      const last = this.journal.at(-1)?.message;
      if (message.name === "move" && last?.value?.drag === message.value.drag) this.journal.pop();
      this.journal.push({ message, position });
      this.asStored = false;
    }
    try {
      for (const answer of await this.group.python.ask("tell", { ...this.address, message, position })) {
        this.feed.receive(answer);
        // A switch to classification, for one, moves a slider.
        if (answer.type === "scene" && `${answer.position}` !== `${position}`) this.feed.moveTo(answer.position);
      }
      if (message.type === "act") this.group.edited();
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
