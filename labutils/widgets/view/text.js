// Words in SVG, which neither wraps them nor tells their width without a slow layout.
import { element } from "./dom.js";

/** Roughly how wide a label is, in ems. East Asian characters are twice as wide as others. @param {string} label */
export const widthOf = (label) => 0.56 * (label.length + (label.match(/[\u2e80-\ud7ff\uff00-\uff60]/g)?.length ?? 0));

/** The text on one line, or on two without its middle: similar names differ at the end. @param {string} text @param {number} ems */
export function wrapped(text, ems) {
  const length = Math.max(2, Math.floor((text.length * ems) / widthOf(text)));
  if (!text || text.length <= length) return [text];
  const afterWord = text.slice(0, length).search(/(?<=[ _])[^ _]*$/);
  const onlyFitsIfSplit = text.length > afterWord + length && text.length <= 2 * length;
  const end = afterWord < 1 || onlyFitsIfSplit ? length : afterWord;
  const rest = text.slice(end);
  return [text.slice(0, end), rest.length > length ? `…${rest.slice(1 - length)}` : rest];
}

/** Lines of text, centred on the height of their place. @param {Element} parent @param {string[]} lines @param {object} where */
export function write(parent, lines, where) {
  for (const [k, line] of lines.entries()) {
    element("text", parent, { "text-anchor": "middle", dy: `${0.85 + k - lines.length / 2}em`, ...where }, line);
  }
}
