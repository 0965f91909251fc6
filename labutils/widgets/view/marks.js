// Lines, areas and markers as SVG paths.
import { element } from "./dom.js";

export const EM = 13; // the usual size of the text, in pixels. Marks grow with it on a large screen

/** The corners of a regular figure, from the top. @param {number[]} radii @returns {Point[]} */
const around = (radii, turn = 0) =>
  radii.map((radius, k) => {
    const angle = (2 * Math.PI * (k + turn)) / radii.length;
    return [radius * Math.sin(angle), -radius * Math.cos(angle)];
  });

/** @type {Record<string, Point[]>} */
const CORNERS = {
  s: around(Array(4).fill(1.2), 0.5),
  "^": around(Array(3).fill(1.4)),
  "*": around(Array(5).fill([1.15, 0.5]).flat()),
};

/** @param {number[][]} corners */
const join = (corners) => `M${corners.map(([x, y]) => `${x.toFixed(1)},${y.toFixed(1)}`).join("L")}`;

/** Path data for a line through these pixels, or for a marker on each. @param {Point[]} points @param {Style} style */
export function outline(points, style, zoom = 1) {
  if (!style.marker) return points.length ? join(points) : "";
  const r = Math.round(5 * zoom * (style.size ?? 0)) / 10;
  const circle = `a${r},${r} 0 1 0 ${2 * r},0a${r},${r} 0 1 0 ${-2 * r},0`;
  const corners = CORNERS[style.marker];
  return points
    .map(([x, y]) =>
      corners ? `${join(corners.map(([a, b]) => [x + r * a, y + r * b]))}Z` : join([[x - r, y]]) + circle,
    )
    .join("");
}

/** @param {Element} parent @param {Style} style @param {string} ink @returns {SVGPathElement} */
export function styledPath(parent, style, ink) {
  const colour = style.colour === ink ? "var(--ink)" : `color-mix(in srgb, ${style.colour}, white var(--lift))`;
  const stroke = {
    stroke: colour,
    strokeWidth: `${(style.width ?? 0) / EM}em`,
    strokeDasharray: `${style.dash ?? ""}`,
  };
  /** @type {object} */
  let look = { fill: "none", ...stroke };
  if (style.fill && style.width) look = { fill: colour, fillOpacity: style.opacity, opacity: 1, ...stroke };
  else if (style.fill === 1) look = { fill: style.colour, shapeRendering: "crispEdges" };
  else if (style.fill) look = { fill: `color-mix(in srgb, ${colour} ${100 * style.fill}%, var(--paper))` };
  else if (style.hollow) look = { fill: "var(--paper)", stroke: colour, strokeWidth: 2 };
  else if (style.marker) look = { fill: colour, stroke: "var(--paper)", strokeWidth: 1.4, paintOrder: "stroke" };
  const path = element("path", parent);
  Object.assign(path.style, { opacity: style.opacity, strokeLinejoin: "round" }, look);
  return path;
}

/** Labels, each with a sample of its styles. @param {Element} parent @param {Panel["legend"]} entries @param {Scene} scene */
export function legend(parent, entries, { styles, ink }) {
  for (const [names, label] of entries) {
    const entry = element("span", parent);
    const svg = element("svg", entry, { viewBox: "0 0 22 14", "aria-hidden": true });
    for (const style of names.split(" ").map((name) => styles[name])) {
      const shape = style.marker ? outline([[11, 7]], style) : style.fill ? "M2,1H20V13H2Z" : "M0,7H22";
      styledPath(svg, style, ink).setAttribute("d", shape);
    }
    entry.append(label);
  }
}
