// Adding, moving and deleting points, by pointer and by keyboard.
import { setAttributes } from "./dom.js";

/** @import { Plot } from "./plot.js" */

/** How near, in pixels, counts as on a point. @type {Record<string, number>} */
const REACH = { mouse: 7, touch: 20, pen: 12 };
/** @type {Record<string, Point>} */
const ARROWS = { ArrowLeft: [-10, 0], ArrowRight: [10, 0], ArrowUp: [0, -10], ArrowDown: [0, 10] };
const DOUBLE_CLICK_MS = 450;
export const POINTER_HELP = "Click to add a point, drag one to move it, double-click to delete it.";
export const KEY_HELP = "Arrow keys move the ring. Enter adds a point, Space picks one up, Delete removes it.";
const CARRYING_HELP = "Point picked up. Arrow keys move it, and Space puts it down.";

let drags = Date.now(); // Python makes one step to undo of all the moves that share this number

/** @param {Point} a @param {Point} b */
const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** @param {Plot} plot @param {Act} act */
export function editByPointer(plot, act) {
  const { holder } = plot;
  /** From pointerdown to pointerup. @type {{at: Point, id?: number, reach: number, dragged: boolean} | null} */
  let press = null;
  /** @type {{at: Point, id?: number, time: number} | null} */
  let lastClick = null;
  const release = () => {
    press = null;
    plot.ring(null);
  };

  holder.onpointerdown = (event) => {
    const [{ at, within }, reach] = [plot.locate(event), REACH[event.pointerType] ?? REACH.mouse];
    if (!within || event.button !== 0 || !event.isPrimary) return;
    press = { at, id: plot.nearestPoint(at, reach)?.id, reach, dragged: false };
    drags += 1;
    holder.setPointerCapture(event.pointerId);
  };
  // A finger on a point drags it. Anywhere else it scrolls the page.
  holder.addEventListener("touchstart", (event) => press?.id !== undefined && event.preventDefault());
  holder.onpointermove = (event) => {
    const { at } = plot.locate(event);
    if (!press) return plot.ring(plot.nearestPoint(at, REACH.mouse)?.at);
    press.dragged ||= apart(at, press.at) > 0.4 * press.reach;
    if (press.id === undefined || !press.dragged) return;
    plot.ring(at, true);
    act("move", { id: press.id, drag: drags, at: plot.values(at) });
  };
  holder.onpointerup = ({ timeStamp: time }) => {
    if (press && !press.dragged) {
      const { at, id, reach } = press;
      const first =
        lastClick && time - lastClick.time < DOUBLE_CLICK_MS && apart(at, lastClick.at) < reach && lastClick;
      if (!first && id === undefined) act("add", { at: plot.values(at) });
      if (first && first.id !== undefined) act("delete", { id: first.id });
      lastClick = first ? null : { at, id, time };
    }
    release();
  };
  holder.onpointercancel = release;
  holder.onpointerleave = () => press || release();
}

/** @param {Plot} plot @param {Act} act @param {(help: string) => void} explain */
export function editByKeyboard(plot, act, explain) {
  const { holder } = plot;
  /** @type {Point | undefined} */
  let cursor;
  /** @type {number | undefined} */
  let carried;
  const place = () => plot.clamp(...(cursor ?? [plot.area.width / 2, plot.area.height / 2]));
  const show = () => {
    plot.ring(place(), carried !== undefined);
    explain(carried === undefined ? KEY_HELP : CARRYING_HELP);
  };

  setAttributes(holder, { tabindex: 0, role: "application" });
  holder.onfocus = () => holder.matches(":focus-visible") && show();
  holder.onblur = () => {
    carried = undefined;
    plot.ring(null);
    explain("");
  };
  holder.onkeydown = (event) => {
    const [[x, y], arrow, near] = [place(), ARROWS[event.key], plot.nearestPoint(place(), REACH.touch)];
    if (arrow) {
      cursor = plot.clamp(x + arrow[0], y + arrow[1]);
      if (carried !== undefined) act("move", { id: carried, drag: drags, at: plot.values(cursor) });
    } else if (event.key === " ") {
      [carried, drags] = [carried === undefined ? near?.id : undefined, drags + 1];
      if (carried !== undefined) cursor = near?.at;
    } else if (event.key === "Enter" && !event.shiftKey) act("add", { at: plot.values([x, y]) });
    else if (["Delete", "Backspace"].includes(event.key) && near) {
      act("delete", { id: carried ?? near.id });
      carried = undefined;
    } else return;
    event.preventDefault();
    show();
  };
}
