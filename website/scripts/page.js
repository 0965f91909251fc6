/** An element that the templates always provide. @param {string} selector @param {ParentNode} within @returns {any} */
export function find(selector, within = document) {
  return within.querySelector(selector);
}

/** Words that have not changed are left, or a screen reader would say them again. @param {HTMLElement} place @param {string} text */
export function write(place, text) {
  if (place.textContent !== text) place.textContent = text;
}

/** Show a sentence, or hide its place if there is none. @param {HTMLElement} place @param {string} text */
export function say(place, text) {
  write(place, text);
  place.hidden = !text;
}

/** Let the browser draw and take input, between two pieces of work. */
export function breathe() {
  return new Promise((resolve) => setTimeout(resolve));
}

/** @param {string} selector @param {ParentNode} within @returns {HTMLElement[]} */
export function findAll(selector, within = document) {
  return /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);
}

/** @param {unknown} error */
export function wordsOf(error) {
  return /** @type {Error} */ (error).message;
}

/** Have the browser save a file. @param {string} name @param {BlobPart} content */
export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
