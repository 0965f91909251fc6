// One panel: its caption, its axes and its marks.
import { element, setAttributes } from "./dom.js";
import { EM, legend, outline, styledPath } from "./marks.js";
import { widthOf, wrapped, write } from "./text.js";

/** @typedef {{frame?: Frame, paths: Record<string, SVGElement>, marks: Mark[]}} DrawnLayer */

/** @typedef {{label: string, at: number, room: number}} Tick */

/** Every tick, or every second one, and so on, until their labels fit. @param {Tick[]} ticks @returns {Tick[]} */
function withRoom(ticks, step = 1) {
  const kept = ticks.filter((_, k) => k % step === 0);
  const crowded = kept.slice(1).some(({ at, room }, k) => Math.abs(at - kept[k].at) < (room + kept[k].room) / 2);
  return crowded ? withRoom(ticks, step + 1) : kept;
}

/** The share of the way along an axis at which a value lies. @param {Axis} axis @param {number} value */
function along({ low, high, log }, value) {
  const scale = log ? Math.log : Number;
  return (scale(value) - scale(low)) / (scale(high) - scale(low));
}

export class Plot {
  /** @type {Map<string, DrawnLayer>} */
  layers = new Map();
  area = { left: 0, top: 5, width: 0, height: 0, zoom: 1 };

  /** @param {Element} parent @param {Panel} panel @param {Scene} scene */
  constructor(parent, panel, scene) {
    this.panel = panel;
    this.scene = scene;
    const box = element("div", parent, { class: "lab-panel", "data-panel": panel.name });
    this.caption = element("div", box, { class: "lab-caption" });
    /** @type {HTMLElement} */
    this.holder = element("div", box, { class: "lab-plot", role: "img", "aria-label": panel.title });
    this.svg = element("svg", this.holder, { "aria-hidden": true });
    this.inside = element("svg", this.svg, { class: "lab-inside" }); // a nested svg clips what leaves the axes
    this.axes = element("g", this.svg);
    this.order = Object.keys(scene.styles);
    this.cursor = element("circle", this.inside, { class: "lab-cursor", r: 0 });
  }

  /** Take on a new scene's panel, keeping the elements so that a drag or the focus survives. @param {Panel} panel */
  become(panel) {
    if (this.caption.children.length && JSON.stringify(panel) === JSON.stringify(this.panel)) return;
    this.panel = panel;
    this.caption.replaceChildren();
    element("b", this.caption, {}, panel.title);
    legend(this.caption, panel.legend, this.scene);
    if (this.area.width) this.resize();
  }

  get em() {
    return parseFloat(getComputedStyle(this.holder).fontSize) || EM;
  }

  /** The y axis's label in lines, and the width in pixels that it and the ticks need. */
  yAxis() {
    const [{ y }, { em }] = [this.panel, this];
    const label = y.label ? wrapped(y.label, (this.holder.clientHeight - 20) / em) : [];
    const names = Math.min(0.56 * y.name_length, (0.42 * this.holder.clientWidth) / em);
    const ticks = Math.max(2.9, names, ...y.ticks.map(([, tick]) => widthOf(tick)));
    return { label, width: em * (ticks + 1.3 * label.length) + 7 };
  }

  /** `left` is the room for the y axis. With too little, as beside a panel that has the same one, it has no words. */
  resize(left = this.yAxis().width, tallest = Infinity) {
    const [{ x, y, square }, { em }, yAxis] = [this.panel, this, this.yAxis()];
    const worded = left >= yAxis.width;
    let width = Math.max(1, this.holder.clientWidth - left - 12);
    const xLabel = x.label ? wrapped(x.label, width / (0.9 * em)) : [];
    let height = Math.max(1, Math.min(tallest, this.holder.clientHeight - this.area.top - (1.6 + xLabel.length) * em));
    if (square) {
      left += Math.max(0, width - height) / 2;
      width = height = Math.min(width, height);
    }
    const { top } = Object.assign(this.area, { left, width, height, zoom: em / EM });
    setAttributes(this.inside, { x: left, y: top, width, height });

    this.axes.replaceChildren();
    const bottom = top + height;
    let lines = `M${left},${top}V${bottom}h${width}`;
    const across = x.ticks.map(([value, label]) => {
      return { label, at: left + width * along(x, value), room: (widthOf(label) + 0.5) * em };
    });
    const up = y.ticks.map(([value, label]) => ({ label, at: bottom - height * along(y, value), room: 1.05 * em }));
    for (const { at } of across) lines += `M${at},${bottom}v4`;
    for (const { at } of up) lines += `M${left},${at}h-4`;
    for (const { label, at, room } of withRoom(across)) {
      if (Math.min(at, this.holder.clientWidth - at) > 0.35 * room)
        write(this.axes, [label], { x: at, y: bottom + 0.95 * em });
    }
    element("path", this.axes, { class: "lab-axis-line", d: lines });
    const under = bottom + (1.55 + xLabel.length / 2) * em;
    write(this.axes, xLabel, { class: "lab-axis-label", x: left + width / 2, y: under });
    if (worded) {
      for (const { label, at } of withRoom(up)) write(this.axes, [label], { x: left - 6, y: at, "text-anchor": "end" });
      const turn = `translate(${left - yAxis.width + 0.6 * em * yAxis.label.length},${top + height / 2})rotate(-90)`;
      write(this.axes, yAxis.label, { class: "lab-axis-label", transform: turn });
    }
    for (const [name, layer] of this.layers) this.paint(name, layer);
  }

  /** A layer with no frame yet keeps what it showed, but dimmed. @param {Map<string, Frame | undefined>} frames */
  show(frames) {
    for (const name of new Set([...this.layers.keys(), ...frames.keys()])) {
      const layer = this.layers.get(name) ?? { paths: {}, marks: [] };
      const frame = frames.has(name) ? frames.get(name) : { marks: [], text: {} };
      this.layers.set(name, layer);
      if (frame && frame !== layer.frame) {
        Object.assign(layer, { frame, marks: frame.marks.filter(([panel]) => panel === this.panel.name) });
        this.paint(name, layer);
      }
      for (const path of Object.values(layer.paths)) path.classList.toggle("lab-stale", !frame);
    }
  }

  /** @param {string} name @param {DrawnLayer} layer */
  paint(name, { paths, marks }) {
    if (!this.area.width) return;
    const outlines = Object.fromEntries(Object.keys(paths).map((style) => [style, ""]));
    for (const drawn of Object.values(paths)) drawn.replaceChildren();
    for (const [, style, parts, , words] of marks) {
      const look = this.scene.styles[style];
      paths[style] ??= this.add(name, style);
      if (look.text) {
        this.label(paths[style], this.pixels(parts[0] ?? []), words ?? [], look.text);
      } else {
        const zoom = this.area.zoom * this.panel.marker_scale;
        outlines[style] =
          (outlines[style] ?? "") + parts.map((part) => outline(this.pixels(part), look, zoom)).join("");
      }
    }
    for (const [style, d] of Object.entries(outlines)) paths[style].setAttribute("d", d);
  }

  /** The element for a layer's marks in a style, under those of later styles. @param {string} layer @param {string} style */
  add(layer, style) {
    const look = this.scene.styles[style];
    const made = look.text ? element("g", this.svg) : styledPath(this.inside, look, this.scene.ink);
    const rank = (/** @type {string | undefined} */ name) => (name ? this.order.indexOf(name) : Infinity);
    if (!look.text) [...this.inside.children].find(({ dataset }) => rank(dataset.style) > rank(style)).before(made);
    Object.assign(made.dataset, { layer, style });
    return made;
  }

  /** @param {Element} group @param {Point[]} points @param {string[]} words @param {Style["text"]} side */
  label(group, points, words, side) {
    const { left, top, width, zoom } = this.area;
    for (const [k, [x, y]] of points.entries()) {
      const room = widthOf(words[k]) * zoom * EM;
      const after = side === "after" ? x + room < width + 14 : side === "before" && x < room; // or it changes sides
      const lines = side === "margin" ? wrapped(words[k], (left - 6) / (0.97 * zoom * EM)) : [words[k]];
      const across = side === "margin" ? -6 : after ? x + 4 : x - 4;
      write(group, lines, { x: left + across, y: top + y, "text-anchor": after ? "start" : "end" });
    }
  }

  /** An encoded path, in pixels from the top left of the axes. @param {number[]} steps */
  pixels(steps) {
    /** @type {Point[]} */
    const points = [];
    for (let k = 0, x = 0, y = 0; k < steps.length; k += 2) {
      [x, y] = [x + steps[k], y + steps[k + 1]];
      points.push([(this.area.width * x) / this.scene.units, this.area.height * (1 - y / this.scene.units)]);
    }
    return points;
  }

  /** Where a pointer is, and whether that is within the axes. @param {MouseEvent} event */
  locate(event) {
    const box = this.holder.getBoundingClientRect();
    const [x, y] = [event.clientX - box.left - this.area.left, event.clientY - box.top - this.area.top];
    const at = this.clamp(x, y);
    return { at, within: at[0] === x && at[1] === y };
  }

  /** @param {number} x @param {number} y @returns {Point} */
  clamp(x, y) {
    return [Math.min(Math.max(x, 0), this.area.width), Math.min(Math.max(y, 0), this.area.height)];
  }

  /** What a pixel stands for on the axes. @param {Point} pixel */
  values([across, down]) {
    const at = (/** @type {Axis} */ { low, high, log }, /** @type {number} */ share) =>
      log ? low * (high / low) ** share : low + (high - low) * share;
    return [at(this.panel.x, across / this.area.width), at(this.panel.y, 1 - down / this.area.height)];
  }

  /** The nearest point that can be edited, within `reach` pixels. @param {Point} pixel @param {number} reach */
  nearestPoint([x, y], reach) {
    let [nearest, least] = [/** @type {{id: number, at: Point} | null} */ (null), reach * this.area.zoom];
    for (const [, , [steps], ids] of [...this.layers.values()].flatMap((layer) => layer.marks)) {
      for (const [k, at] of (ids.length ? this.pixels(steps) : []).entries()) {
        const distance = Math.hypot(at[0] - x, at[1] - y);
        if (distance <= least) [nearest, least] = [{ id: ids[k], at }, distance];
      }
    }
    return nearest;
  }

  /** Draw the cursor, or with no place hide it. @param {Point | null} [at] */
  ring(at, carrying = false) {
    setAttributes(this.cursor, { cx: at?.[0] ?? 0, cy: at?.[1] ?? 0, r: at ? 9 : 0 });
    this.cursor.classList.toggle("lab-carrying", carrying);
  }
}
