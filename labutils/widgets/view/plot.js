// One panel: its caption, its axes and its marks.
import { element, setAttributes } from "./dom.js";
import { EM, outline, styledPath, swatch } from "./marks.js";

/** @typedef {{frame?: Frame, paths: Record<string, SVGPathElement>, marks: Mark[]}} DrawnLayer */

/** @typedef {{label: string, at: number, room: number}} Tick */

/** Every tick, or every second one, and so on, until their labels fit. @param {Tick[]} ticks @returns {Tick[]} */
function withRoom(ticks, step = 1) {
  const kept = ticks.filter((_, k) => k % step === 0);
  const crowded = kept.slice(1).some(({ at, room }, k) => Math.abs(at - kept[k].at) < (room + kept[k].room) / 2);
  return crowded ? withRoom(ticks, step + 1) : kept;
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
    const svg = element("svg", this.holder, { "aria-hidden": true });
    this.inside = element("svg", svg, { class: "lab-inside" }); // a nested svg clips what leaves the axes
    this.axes = element("g", svg);
    this.groups = Object.fromEntries(Object.keys(scene.styles).map((name) => [name, element("g", this.inside)]));
    this.cursor = element("circle", this.inside, { class: "lab-cursor", r: 0 });
  }

  /** Take on a new scene's panel, keeping the elements so that a drag or the focus survives. @param {Panel} panel */
  become(panel) {
    if (this.caption.children.length && JSON.stringify(panel) === JSON.stringify(this.panel)) return;
    this.panel = panel;
    this.caption.replaceChildren();
    element("b", this.caption, {}, panel.title);
    for (const [names, label] of panel.legend) {
      const entry = element("span", this.caption);
      const styles = names.split(" ").map((name) => this.scene.styles[name]);
      swatch(entry, styles, this.scene.ink);
      entry.append(label);
    }
    if (this.area.width) this.resize();
  }

  resize() {
    const { x, y, square } = this.panel;
    const em = parseFloat(getComputedStyle(this.holder).fontSize) || EM;
    const widthOf = (/** @type {string} */ label) => 0.56 * em * label.length;
    const tickRoom = Math.max(2.9 * em, ...y.ticks.map(([, label]) => widthOf(label))) + 7;
    let left = tickRoom + (y.label ? 1.3 * em : 0);
    let width = Math.max(1, this.holder.clientWidth - left - 12);
    let height = Math.max(1, this.holder.clientHeight - this.area.top - (x.label ? 2.6 : 1.6) * em);
    if (square) {
      left += Math.max(0, width - height) / 2;
      width = height = Math.min(width, height);
    }
    const { top } = Object.assign(this.area, { left, width, height, zoom: em / EM });
    setAttributes(this.inside, { x: left, y: top, width, height });

    this.axes.replaceChildren();
    /** @param {string} text @param {object} where */
    const write = (text, where) => element("text", this.axes, { "text-anchor": "middle", ...where }, text);
    const bottom = top + height;
    let lines = `M${left},${top}V${bottom}h${width}`;
    const across = x.ticks.map(([value, label]) => {
      return { label, at: left + (width * (value - x.low)) / (x.high - x.low), room: widthOf(label) + 0.5 * em };
    });
    const up = y.ticks.map(([value, label]) => {
      return { label, at: bottom - (height * (value - y.low)) / (y.high - y.low), room: 1.05 * em };
    });
    for (const { at } of across) lines += `M${at},${bottom}v4`;
    for (const { at } of up) lines += `M${left},${at}h-4`;
    for (const { label, at, room } of withRoom(across)) {
      if (at + 0.35 * room < this.holder.clientWidth) write(label, { x: at, y: bottom + 1.25 * em });
    }
    for (const { label, at } of withRoom(up)) write(label, { x: left - 6, y: at + 0.3 * em, "text-anchor": "end" });
    element("path", this.axes, { class: "lab-axis-line", d: lines });
    write(x.label, { class: "lab-axis-label", x: left + width / 2, y: bottom + 2.35 * em });
    const turn = `translate(${left - tickRoom - 0.4 * em},${top + height / 2})rotate(-90)`;
    write(y.label, { class: "lab-axis-label", transform: turn });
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
    for (const [, style, parts] of marks) {
      const look = this.scene.styles[style];
      const shapes = parts.map((steps) => outline(this.pixels(steps), look, this.area.zoom));
      outlines[style] = (outlines[style] ?? "") + shapes.join("");
      if (paths[style]) continue;
      paths[style] = styledPath(this.groups[style], look, this.scene.ink);
      Object.assign(paths[style].dataset, { layer: name, style });
    }
    for (const [style, d] of Object.entries(outlines)) paths[style].setAttribute("d", d);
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
    const [{ x, y }, { width, height }] = [this.panel, this.area];
    return [x.low + ((x.high - x.low) * across) / width, y.high - ((y.high - y.low) * down) / height];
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
