// The one view behind every widget. It shows frames that Python made, and reports gestures.
// It fits nothing: scene.py says what a scene is, and encoding.py how it travels.

const REACH = { mouse: 7, touch: 20, pen: 12 }; // how near, in pixels, counts as on a point
const EM = 13; // the usual size of the text, in pixels. Marks grow with it on a wide screen
const DOUBLE_CLICK_MS = 450;
const DRAG_PAUSE_MS = 150;
const MOST_KEYS_PER_REQUEST = 400;

function element(tag, parent, attributes = {}, text = "") {
  const inSvg = tag === "svg" || parent instanceof SVGElement;
  const made = inSvg ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.textContent = text; // never HTML: labels may come from a user's file
  parent.append(made);
  return made;
}

// ---------------------------------------------------------------- marks

const STAR = Array.from({ length: 10 }, (_, k) => {
  const [radius, angle] = [k % 2 ? 0.5 : 1.15, (k * Math.PI) / 5];
  return [radius * Math.sin(angle), -radius * Math.cos(angle)];
});
const CORNERS = {
  s: [[-0.85, -0.85], [0.85, -0.85], [0.85, 0.85], [-0.85, 0.85]],
  "^": [[0, -1.25], [1.2, 0.9], [-1.2, 0.9]],
  "*": STAR,
};

function outline(points, style, zoom = 1) {
  const join = (corners) => "M" + corners.map(([x, y]) => `${x.toFixed(1)},${y.toFixed(1)}`).join("L");
  if (!style.marker) return points.length ? join(points) : "";
  const r = (zoom * style.size) / 2;
  const marker = ([x, y]) =>
    style.marker === "o"
      ? `${join([[x - r, y]])}a${r},${r} 0 1 0 ${2 * r},0a${r},${r} 0 1 0 ${-2 * r},0`
      : join(CORNERS[style.marker].map(([dx, dy]) => [x + r * dx, y + r * dy])) + "Z";
  return points.map(marker).join("");
}

function styledPath(parent, style, ink) {
  const colour = style.colour === ink ? "var(--ink)" : `color-mix(in srgb, ${style.colour}, white var(--lift))`;
  const path = element("path", parent);
  let look = { fill: "none", stroke: colour, strokeWidth: `${style.width / EM}em`, strokeDasharray: style.dash.join(" ") };
  if (style.fill === 1) look = { fill: style.colour, shapeRendering: "crispEdges" };
  else if (style.fill) look = { fill: `color-mix(in srgb, ${colour} ${100 * style.fill}%, var(--paper))` };
  else if (style.hollow) look = { fill: "var(--paper)", stroke: colour, strokeWidth: 2 };
  else if (style.marker) look = { fill: colour, stroke: "var(--paper)", strokeWidth: 1.4, paintOrder: "stroke" };
  Object.assign(path.style, look, { opacity: style.opacity, strokeLinejoin: "round" });
  return path;
}

// ---------------------------------------------------------------- one panel

class Plot {
  constructor(parent, panel, scene) {
    Object.assign(this, { panel, scene, layers: new Map() });
    const box = element("div", parent, { class: `lab-panel lab-${panel.place}`, "data-panel": panel.name });
    const caption = element("div", box, { class: "lab-caption" });
    element("b", caption, { class: panel.place === "side" && panel.legend.length > 2 ? "lab-own-row" : "" }, panel.title);
    for (const [styles, label] of panel.legend) {
      const entry = element("span", caption);
      const swatch = element("svg", entry, { viewBox: "0 0 22 14", "aria-hidden": true });
      for (const style of styles.split(" ").map((name) => scene.styles[name])) {
        const shape = style.fill ? [[2, 1], [20, 1], [20, 13], [2, 13]] : style.marker ? [[11, 7]] : [[0, 7], [22, 7]];
        styledPath(swatch, style, scene.ink).setAttribute("d", outline(shape, style));
      }
      entry.append(label);
    }
    this.holder = element("div", box, { class: "lab-plot", role: "img", "aria-label": panel.title });
    const svg = element("svg", this.holder, { "aria-hidden": true });
    this.inside = element("svg", svg, { class: "lab-inside" }); // a nested svg clips what leaves the axes
    this.axes = element("g", svg);
    this.groups = Object.fromEntries(Object.keys(scene.styles).map((name) => [name, element("g", this.inside)]));
    this.cursor = element("circle", this.inside, { class: "lab-cursor", r: 0 });
  }

  resize() {
    const { x, y, square } = this.panel;
    const em = parseFloat(getComputedStyle(this.holder).fontSize) || EM;
    const widthOf = (label) => 0.56 * em * label.length;
    const tickRoom = Math.max(2.9 * em, ...y.ticks.map(([, label]) => widthOf(label))) + 7;
    let [left, top] = [tickRoom + (y.label ? 1.3 * em : 0), 5];
    let width = Math.max(1, this.holder.clientWidth - left - 12);
    let height = Math.max(1, this.holder.clientHeight - top - (x.label ? 2.5 : 1.6) * em);
    if (square) {
      left += Math.max(0, width - height) / 2;
      width = height = Math.min(width, height);
    }
    Object.assign(this, { left, top, width, height, zoom: em / EM });
    for (const [name, value] of Object.entries({ x: left, y: top, width, height })) this.inside.setAttribute(name, value);

    this.axes.replaceChildren();
    const write = (text, attributes) => element("text", this.axes, { "text-anchor": "middle", ...attributes }, text);
    const bottom = top + height;
    let lines = `M${left},${top}V${bottom}h${width}`;
    let free = -Infinity; // a label that would run into the one before is left out
    for (const [value, label] of x.ticks) {
      const at = left + (width * (value - x.low)) / (x.high - x.low);
      lines += `M${at},${bottom}v4`;
      if (at - widthOf(label) / 2 < free || at + 0.4 * widthOf(label) > this.holder.clientWidth) continue;
      write(label, { x: at, y: bottom + 1.2 * em });
      free = at + widthOf(label) / 2 + 0.5 * em;
    }
    free = Infinity;
    for (const [value, label] of y.ticks) {
      const at = bottom - (height * (value - y.low)) / (y.high - y.low);
      lines += `M${left},${at}h-4`;
      if (at > free) continue;
      write(label, { x: left - 6, y: at + 0.3 * em, "text-anchor": "end" });
      free = at - 0.8 * em;
    }
    element("path", this.axes, { class: "lab-axis-line", d: lines });
    write(x.label, { class: "lab-axis-label", x: left + width / 2, y: bottom + 2.25 * em });
    const turn = `translate(${left - tickRoom - 0.4 * em},${top + height / 2})rotate(-90)`;
    write(y.label, { class: "lab-axis-label", transform: turn });
    for (const layer of this.layers.values()) this.paint(layer);
  }

  pixels(steps) {
    const points = [];
    const units = this.scene.units;
    for (let k = 0, x = 0, y = 0; k < steps.length; k += 2) {
      [x, y] = [x + steps[k], y + steps[k + 1]];
      points.push([(this.width * x) / units, this.height * (1 - y / units)]);
    }
    return points;
  }

  // With no frame, what the layer showed before stays, but dimmed.
  show(name, frame) {
    if (!this.layers.has(name)) this.layers.set(name, { name, paths: {}, marks: [] });
    const layer = this.layers.get(name);
    if (frame && frame !== layer.frame) {
      Object.assign(layer, { frame, marks: frame.marks.filter(([panel]) => panel === this.panel.name) });
      this.paint(layer);
    }
    for (const path of Object.values(layer.paths)) path.classList.toggle("lab-stale", !frame);
  }

  paint({ name, paths, marks }) {
    if (!this.width) return;
    const outlines = Object.fromEntries(Object.keys(paths).map((style) => [style, ""]));
    for (const [, style, parts] of marks) {
      const look = this.scene.styles[style];
      outlines[style] = (outlines[style] ?? "") + parts.map((steps) => outline(this.pixels(steps), look, this.zoom)).join("");
      if (paths[style]) continue;
      paths[style] = styledPath(this.groups[style], look, this.scene.ink);
      Object.assign(paths[style].dataset, { layer: name, style });
    }
    for (const [style, d] of Object.entries(outlines)) paths[style].setAttribute("d", d);
  }

  // Where a pointer is, in pixels from the top left of the axes, and whether that is within them.
  locate(event) {
    const box = this.holder.getBoundingClientRect();
    const raw = [event.clientX - box.left - this.left, event.clientY - box.top - this.top];
    const at = this.clamp(raw);
    return { at, within: at[0] === raw[0] && at[1] === raw[1] };
  }

  clamp([x, y]) {
    return [Math.min(Math.max(x, 0), this.width), Math.min(Math.max(y, 0), this.height)];
  }

  values([across, down]) {
    const { x, y } = this.panel;
    return [x.low + ((x.high - x.low) * across) / this.width, y.high - ((y.high - y.low) * down) / this.height];
  }

  nearestPoint([x, y], reach) {
    let nearest = null;
    reach *= this.zoom;
    for (const [, , [steps], ids] of [...this.layers.values()].flatMap((layer) => layer.marks)) {
      if (!ids.length) continue;
      this.pixels(steps).forEach((at, k) => {
        const distance = Math.hypot(at[0] - x, at[1] - y);
        if (distance <= reach) [nearest, reach] = [{ id: ids[k], at }, distance];
      });
    }
    return nearest;
  }

  ring(at) {
    for (const [name, value] of Object.entries({ cx: at?.[0] ?? 0, cy: at?.[1] ?? 0, r: at ? 9 : 0 })) {
      this.cursor.setAttribute(name, value);
    }
  }
}

// ---------------------------------------------------------------- gestures

function listenForEdits(plot, report) {
  const { holder } = plot;
  let press = null; // from pointerdown to pointerup
  let lastClick = null; // on a point, which a second click deletes
  let cursor = null; // the keyboard's pointer
  let carried = null; // the point that the keyboard has picked up
  let drags = Date.now();
  const move = (id, at) => report({ type: "move", id, drag: drags, at: plot.values(at) });

  holder.classList.add("lab-edit");
  holder.onpointerdown = (event) => {
    const { at, within } = plot.locate(event);
    if (!within || event.button !== 0 || !event.isPrimary) return;
    press = { at, point: plot.nearestPoint(at, REACH[event.pointerType] ?? REACH.mouse), dragged: false };
    drags += 1;
    holder.setPointerCapture(event.pointerId);
  };
  holder.onpointermove = (event) => {
    const { at } = plot.locate(event);
    if (!press) return plot.ring(plot.nearestPoint(at, REACH.mouse)?.at);
    press.dragged ||= Math.hypot(at[0] - press.at[0], at[1] - press.at[1]) > (event.pointerType === "touch" ? 8 : 3);
    if (!press.point || !press.dragged) return;
    plot.ring(at);
    move(press.point.id, at);
  };
  holder.onpointerup = (event) => {
    if (press && !press.dragged) {
      const { at, point } = press;
      const again = point && point.id === lastClick?.id && event.timeStamp - lastClick.time < DOUBLE_CLICK_MS;
      if (again) report({ type: "delete", id: point.id });
      else if (!point) report({ type: "add", at: plot.values(at) });
      lastClick = point && !again ? { id: point.id, time: event.timeStamp } : null;
    }
    holder.onpointercancel();
  };
  holder.onpointercancel = () => {
    press = null;
    plot.ring(null);
  };
  holder.onpointerleave = holder.onblur = () => {
    carried = null;
    if (!press) plot.ring(null);
  };

  holder.tabIndex = 0;
  holder.setAttribute("role", "application");
  holder.dataset.lmSuppressShortcuts = true; // or JupyterLab takes these keys for itself
  holder.dataset.help = " Arrow keys move a cursor. Enter adds a point, Space picks one up or drops it, Delete removes it.";
  holder.onkeydown = (event) => {
    const arrow = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key];
    cursor ??= [plot.width / 2, plot.height / 2];
    const near = plot.nearestPoint(cursor, REACH.touch);
    if (arrow) {
      cursor = plot.clamp([cursor[0] + 10 * arrow[0], cursor[1] + 10 * arrow[1]]);
      if (carried) move(carried.id, cursor);
    } else if (event.key === "Enter" && !event.shiftKey) report({ type: "add", at: plot.values(cursor) });
    else if (event.key === " ") [carried, drags] = [carried ? null : near, drags + 1];
    else if (["Delete", "Backspace"].includes(event.key) && near) report({ type: "delete", id: near.id });
    else return;
    event.preventDefault();
    event.stopPropagation();
    plot.ring(cursor);
  };
}

function listenForPicks(plot, pick) {
  plot.holder.classList.add("lab-pick");
  plot.holder.onclick = (event) => {
    const { at, within } = plot.locate(event);
    if (within) pick(plot.values(at).reverse().map(Math.round));
  };
}

// ---------------------------------------------------------------- the whole picture

const keyAt = (name, layer, position) => `${name}:${layer.sliders.map((slider) => position[slider])}`;
const within = (scene, position) =>
  scene.sliders.map(({ stops }, k) => Math.max(0, Math.min(position[k], stops.length - 1)));

// Shows the frames at a position of the sliders. It knows nothing of Jupyter.
class Stage {
  constructor(parent, handlers) {
    Object.assign(this, { handlers, plots: [], texts: {} });
    this.root = element("div", parent, { class: "lab-stage" });
    const headline = element("div", this.root, { class: "lab-headline", role: "status" });
    this.slots = {
      verdict: element("span", headline, { class: "lab-verdict" }),
      numbers: element("span", headline, { class: "lab-numbers" }),
      equation: element("div", this.root, { class: "lab-equation" }),
    };
    this.grid = element("div", this.root, { class: "lab-panels" });
    this.slots.note = element("div", this.root, { class: "lab-note", role: "status" });
    this.sizes = new ResizeObserver((changes) => {
      for (const plot of this.plots) if (changes.some(({ target }) => target === plot.holder)) plot.resize();
      handlers.resized?.();
    });
  }

  arrange(scene) {
    const layout = JSON.stringify([scene.panels.map(({ x, y, ...rest }) => rest), Object.keys(scene.layers)]);
    if (layout === this.layout) {
      // Keep the elements, so that a drag or the keyboard's focus survives.
      this.plots.forEach((plot, k) => {
        const moved = JSON.stringify(plot.panel) !== JSON.stringify(scene.panels[k]);
        plot.panel = scene.panels[k];
        if (moved) plot.resize();
      });
      return;
    }
    Object.assign(this, { layout, texts: {} });
    this.sizes.disconnect();
    this.grid.replaceChildren();
    const sides = element("div", this.grid, { class: "lab-sides" });
    this.plots = scene.panels.map((panel) => new Plot(panel.place === "side" ? sides : this.grid, panel, scene));
    this.grid.querySelector(".lab-main").after(sides);
    this.grid.classList.toggle("lab-alone", !sides.children.length);
    for (const plot of this.plots) {
      if (plot.panel.action === "edit") listenForEdits(plot, this.handlers.edit);
      if (plot.panel.action === "pick") listenForPicks(plot, this.handlers.pick);
      if (this.root.isConnected) plot.resize();
      this.sizes.observe(plot.holder);
    }
  }

  show(scene, frames, position, problem = "") {
    const showing = [scene, problem, ...Object.entries(scene.layers).map(([name, layer]) => frames[keyAt(name, layer, position)])];
    if (showing.every((part, k) => part === this.showing?.[k])) return; // frames for other stops have arrived
    this.showing = showing;
    if (scene !== this.scene) this.arrange((this.scene = scene));
    const [text, stale] = [{}, new Set()];
    for (const [name, layer] of Object.entries(scene.layers)) {
      const frame = frames[keyAt(name, layer, position)];
      for (const plot of this.plots) plot.show(name, frame);
      if (frame) this.texts[name] = frame.text;
      else for (const slot in this.texts[name]) stale.add(slot);
      Object.assign(text, this.texts[name]);
    }
    this.slots.note.classList.toggle("lab-urgent", Boolean(problem || text.note));
    text.note = problem || text.note || text.hint;
    if (problem) stale.delete("note");
    for (const [slot, place] of Object.entries(this.slots)) {
      if (place.textContent !== (text[slot] ?? "")) place.textContent = text[slot] ?? "";
      place.classList.toggle("lab-stale", stale.has(slot));
    }
    this.root.classList.toggle("lab-plain", !("verdict" in scene.layers || text.verdict));
    this.slots.verdict.style.background = `color-mix(in srgb, ${scene.tones[text.verdict] ?? "gray"} 32%, var(--paper))`;
    const { holder, panel } = this.plots[0];
    const summary = [panel.title, text.verdict, text.numbers].filter(Boolean).join(". ");
    holder.setAttribute("aria-label", `${summary}.${holder.dataset.help ?? ""}`);
  }
}

// ---------------------------------------------------------------- in a saved page

export async function playSaved(root, packed, position) {
  const bytes = Uint8Array.from(atob(packed), (character) => character.charCodeAt(0));
  const scene = await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
  const row = element("div", root, { class: "lab-sliders" });
  const stage = new Stage(root, { pick: (picked) => moveTo(Object.assign([...position], picked)) });

  const controls = scene.sliders.map(({ name, stops, playable }, k) => {
    const box = element("div", row, { class: "lab-slider" });
    const input = element("input", element("label", box, {}, name), { type: "range", max: stops.length - 1 });
    const readout = element("output", box);
    const moveOne = (index) => moveTo(Object.assign([...position], { [k]: index }));
    input.oninput = () => moveOne(input.valueAsNumber);
    if (stops.length === 1) box.remove();
    if (playable) {
      const button = element("button", box, { type: "button" }, "Play");
      const atEnd = () => position[k] === stops.length - 1;
      let timer = null;
      button.onclick = () => {
        if (!timer && atEnd()) moveOne(0);
        timer = timer ? clearInterval(timer) : setInterval(() => (atEnd() ? button.click() : moveOne(position[k] + 1)), 120);
        button.textContent = timer ? "Pause" : "Play";
      };
    }
    return (index) => {
      input.value = index;
      input.setAttribute("aria-valuetext", (readout.textContent = stops[index]));
    };
  });

  function moveTo(next) {
    position = within(scene, next);
    controls.forEach((set, k) => set(position[k]));
    stage.show(scene, scene.frames, position);
  }
  moveTo(position);
}

// ---------------------------------------------------------------- in Jupyter

function everyFrame(scene) {
  return Object.entries(scene.layers).flatMap(([name, layer]) => {
    let positions = [[]];
    for (const k of layer.sliders) {
      positions = positions.flatMap((position) => scene.sliders[k].stops.map((_, i) => Object.assign([...position], { [k]: i })));
    }
    return positions.map((position) => ({ key: keyAt(name, layer, position), layer, position }));
  });
}

// The frames of one widget: asks the kernel for those that are missing, nearest the sliders first.
class Feed {
  constructor(model) {
    Object.assign(this, { model, listeners: new Set(), movesOut: 0 });
    model.on("change:scene", () => this.start());
    model.on("change:problem", () => this.resume());
    model.on("msg:custom", (message) => this.receive(message));
    for (const k of [0, 1, 2]) model.on(`change:slider${k}`, () => this.notify());
    this.start();
  }

  get position() {
    return within(this.scene, [0, 1, 2].map((k) => this.model.get(`slider${k}`)));
  }

  start() {
    this.scene = this.model.get("scene");
    if (!this.scene.layers) return;
    Object.assign(this, { frames: { ...this.scene.frames }, missing: null });
    this.resume();
  }

  // The kernel has answered, with a new scene or with a problem.
  resume() {
    const [wasMoving, next] = [this.movesOut > 0, this.nextMove];
    Object.assign(this, { requests: [], movesOut: Math.max(0, this.movesOut - 1), nextMove: null });
    clearTimeout(this.pause);
    if (next) this.edit(next);
    // In a drag more moves are coming, and they would make new frames useless.
    else if (wasMoving) this.pause = setTimeout(() => this.ask(), DRAG_PAUSE_MS);
    else this.ask();
    this.notify();
  }

  receive({ version, frames }) {
    if (version !== this.scene.version) return;
    Object.assign(this.frames, frames);
    this.requests.shift();
    this.ask();
    this.notify();
  }

  ask() {
    if (this.movesOut || this.model.get("problem")) return;
    this.missing = (this.missing ?? everyFrame(this.scene)).filter(({ key }) => !(key in this.frames));
    const now = this.position;
    const wait = ({ layer, position }) => layer.urgency + layer.sliders.filter((k) => position[k] !== now[k]).length;
    // A second request keeps the kernel at work while a reply travels. After an edit, the next edit comes first.
    while (this.requests.length < (this.scene.version === 1 ? 2 : 1)) {
      const [asked, queue] = [new Set(this.requests.flat()), []];
      for (const frame of this.missing) if (!asked.has(frame.key)) (queue[wait(frame)] ??= []).push(frame.key);
      // Frames that run a learner's slow code are made only for the position on show.
      const wanted = this.scene.on_demand ? queue[0] ?? [] : queue.flat();
      const keys = wanted.slice(0, MOST_KEYS_PER_REQUEST);
      if (!keys.length) return;
      this.requests.push(keys);
      this.model.send({ type: "want", version: this.scene.version, keys });
    }
  }

  // Few moves are with the kernel at a time, and only the latest waits, so the fit never trails a drag.
  edit(gesture) {
    const isMove = gesture.type === "move";
    if (isMove && this.movesOut >= 2 && (this.nextMove ?? gesture).drag === gesture.drag) {
      this.nextMove = gesture;
      return;
    }
    clearTimeout(this.pause);
    for (const each of [this.nextMove, gesture].filter(Boolean)) {
      this.model.send(each);
      if (each.type === "move") this.movesOut += 1;
    }
    this.nextMove = null;
  }

  pick(position) {
    within(this.scene, position).forEach((index, k) => this.model.set(`slider${k}`, index));
    this.model.save_changes();
  }

  notify() {
    if (this.scene.on_demand) this.ask();
    for (const listener of this.listeners) listener();
  }
}

// ipywidgets leaves its slider handles and play buttons without names, and lets JupyterLab take their keys.
function nameControls(root) {
  for (const slider of root?.querySelectorAll(".widget-hslider") ?? []) {
    const handle = slider.querySelector(".noUi-handle");
    handle?.setAttribute("aria-label", slider.querySelector(".widget-label").textContent);
    handle?.setAttribute("aria-valuetext", slider.querySelector(".widget-readout").textContent);
  }
  root?.querySelectorAll(".widget-play button").forEach((button, k) => (button.ariaLabel = ["Play", "Stop", "Repeat"][k]));
  for (const tools of root?.querySelectorAll(".lab-tools") ?? []) tools.dataset.lmSuppressShortcuts = true;
}

export default () => {
  let feed;
  return {
    initialize({ model }) {
      feed = new Feed(model);
    },
    render({ model, el }) {
      let naming;
      const nameSoon = () => {
        clearTimeout(naming);
        naming = setTimeout(() => nameControls(el.closest(".lab-example")), 100);
      };
      const stage = new Stage(el, { edit: (gesture) => feed.edit(gesture), pick: (at) => feed.pick(at), resized: nameSoon });
      const show = () => {
        if (!feed.frames) return;
        stage.show(feed.scene, feed.frames, feed.position, model.get("problem"));
        Object.assign(stage.root.dataset, { version: feed.scene.version, ready: feed.missing?.length === 0 });
        nameSoon();
      };
      feed.listeners.add(show);
      show();
      return () => {
        feed.listeners.delete(show);
        stage.sizes.disconnect();
      };
    },
  };
};
