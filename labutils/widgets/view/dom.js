/**
 * Add an element to `parent`.
 * @param {string} tag @param {Element} parent @param {Record<string, unknown>} attributes
 * @returns {any} an HTML or SVG element of that tag
 */
export function element(tag, parent, attributes = {}, text = "") {
  const inSvg = tag === "svg" || parent instanceof SVGElement;
  const made = inSvg ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag);
  setAttributes(made, attributes);
  made.textContent = text; // never HTML: labels may come from a user's file
  parent.append(made);
  return made;
}

/** @param {Element} target @param {Record<string, unknown>} attributes */
export function setAttributes(target, attributes) {
  for (const [name, value] of Object.entries(attributes)) target.setAttribute(name, String(value));
}
