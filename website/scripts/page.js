/** An element that the templates always provide. @param {string} selector @param {ParentNode} within @returns {any} */
export function find(selector, within = document) {
  return within.querySelector(selector);
}

/** Show a sentence, or hide its place if there is none. @param {HTMLElement} place @param {string} text */
export function say(place, text) {
  [place.textContent, place.hidden] = [text, !text];
}

/** Let the browser draw and take input, between two pieces of work. */
export function breathe() {
  return new Promise((resolve) => setTimeout(resolve));
}
