// The frames of one widget, and the conversation with hosts/feed.py that brings them. It touches no element.

const DRAG_PAUSE_MS = 150;

export class Feed {
  /** @type {Set<() => void>} */
  listeners = new Set();
  /** @type {Record<string, Frame>} */
  frames = {};
  /** What to show for frames that Python is still working towards. @type {Record<string, Frame>} */
  drafts = {};
  /** Why Python cannot be reached, or nothing while it can. */
  absence = "";
  problem = "";
  /** How many actions, and how many requests for frames, Python has yet to answer. */
  out = { acts: 0, wants: 0 };
  held = 0;
  missedSome = false;
  /** Whether making frames has failed at this position. */
  stuck = false;
  dragging = false;
  /** @type {{drag: number} | null} */
  waitingMove = null;
  pause = 0;

  /** @param {Scene} scene @param {(message: object) => void} send */
  constructor(scene, send) {
    this.scene = scene;
    this.send = send;
    this.position = scene.position;
    this.take(scene);
  }

  /** Each layer's frame at the sliders' position, if it has arrived. */
  get current() {
    const layers = Object.entries(this.scene.layers);
    const find = (/** @type {string} */ key) => this.frames[key] ?? this.drafts[key];
    return new Map(layers.map(([name, ks]) => [name, find(`${name}:${ks.map((k) => this.position[k])}`)]));
  }

  get ready() {
    const { on_demand, layers, sliders } = this.scene;
    if (on_demand) return [...this.current.values()].every(Boolean);
    const counts = Object.values(layers).map((ks) => ks.reduce((count, k) => count * sliders[k].stops.length, 1));
    return this.held >= counts.reduce((a, b) => a + b);
  }

  /** @param {number[]} position */
  moveTo(position) {
    const within = this.scene.sliders.map(({ stops }, k) => Math.max(0, Math.min(position[k], stops.length - 1)));
    if (`${within}` === `${this.position}`) return;
    [this.position, this.problem, this.stuck] = [within, "", false];
    this.changed();
  }

  /** Few moves are with Python at a time, and only the latest waits, so the fit never trails a drag. @type {Act} */
  act = (name, value) => {
    if (this.absence) return;
    const [waiting, move] = [this.waitingMove, /** @type {{drag: number}} */ (value)];
    this.waitingMove = null;
    if (waiting && waiting.drag !== move?.drag) this.dispatch("move", waiting);
    if (name === "move" && this.out.acts >= 2) this.waitingMove = move;
    else this.dispatch(name, value);
  };

  /** @type {Act} */
  dispatch(name, value) {
    [this.out.acts, this.dragging] = [this.out.acts + 1, name === "move"];
    this.send({ type: "act", name, value });
  }

  /** @param {Answer} answer */
  receive(answer) {
    if (answer.type === "frames") {
      if (answer.version !== this.scene.version) return;
      this.take(answer);
      this.missedSome ||= answer.total > this.held;
      if (answer.asked) this.out.wants = Math.max(0, this.out.wants - 1);
      return this.changed();
    }
    this.out = { acts: Math.max(0, this.out.acts - 1), wants: 0 };
    this.problem = answer.type === "problem" ? answer.text : "";
    this.stuck = answer.type === "problem" && answer.to === "want";
    if (answer.type === "scene") {
      [this.scene, this.frames, this.drafts, this.held] = [answer, {}, {}, 0];
      this.take(answer);
      this.position = answer.sliders.map(({ stops }, k) => Math.min(this.position[k], stops.length - 1));
    }
    if (this.waitingMove) this.act("move", this.waitingMove);
    // In a drag more moves are coming, and they would make new frames useless.
    clearTimeout(this.pause);
    if (this.dragging) this.pause = setTimeout(() => Object.assign(this, { dragging: false }).changed(), DRAG_PAUSE_MS);
    this.changed();
  }

  /** @param {Frames} batch */
  take({ frames, drafts }) {
    Object.assign(this.drafts, drafts);
    for (const key in frames) if (!(key in this.frames)) [this.frames[key], this.held] = [frames[key], this.held + 1];
  }

  changed() {
    const busy = this.absence || this.stuck || this.dragging || this.out.acts;
    // A second request keeps Python at work while a reply travels. After an edit, the next edit comes first.
    const most = this.scene.version === 1 && !this.scene.on_demand ? 2 : 1;
    for (; !busy && !this.ready && this.out.wants < most; this.out.wants += 1) {
      this.send({ type: "want", version: this.scene.version, position: this.position, afresh: this.missedSome });
      this.missedSome = false;
    }
    for (const listener of this.listeners) listener();
  }
}
