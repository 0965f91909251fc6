// A learner's work on one lesson, kept in the browser. docs/web-edition.md gives the format.

const VERSION = 1;
const KEEP = "Download the lesson, at the foot of this page, to keep what you do now.";

export class Answers {
  /** Why answers are not being kept, if they are not. */
  trouble = "";
  /** @type {Set<() => void>} */
  listeners = new Set();

  /** @param {string} lesson @param {() => Storage} storage a function, since a browser may refuse even to hand it over */
  constructor(lesson, storage = () => localStorage, site = new URL(".", location.href).pathname) {
    this.key = `overfitting-lab:${site}${lesson}`; // one host may serve several courses
    this.storage = storage;
    this.cells = this.read();
  }

  /** @param {string} name @returns {Saved | undefined} */
  get(name) {
    return this.cells.get(name);
  }

  /** @param {string} name @param {Saved} changes */
  update(name, changes) {
    const saved = { ...this.get(name), ...changes };
    this.cells.set(name, saved);
    const cells = Object.fromEntries(this.read().set(name, saved)); // another tab may have saved other cells
    try {
      if (!this.trouble) this.storage().setItem(this.key, JSON.stringify({ version: VERSION, cells }));
    } catch {
      this.trouble = `This browser has no room for your answers. ${KEEP}`;
    }
    for (const listener of this.listeners) listener();
  }

  /** What cannot be read is never overwritten. @returns {Map<string, Saved>} */
  read() {
    try {
      const { version, cells } = JSON.parse(this.storage().getItem(this.key) ?? `{"version":${VERSION},"cells":{}}`);
      if (version === VERSION) return new Map(Object.entries(cells).filter(([, saved]) => isSaved(saved)));
      this.trouble = `Your stored answers are from another edition of this site, and are left as they are. ${KEEP}`;
    } catch (error) {
      this.trouble =
        error instanceof DOMException
          ? `This browser does not let the site store your answers. ${KEEP}`
          : `Your stored answers cannot be read. Clear this site's data in your browser to start afresh. ${KEEP}`;
    }
    return new Map();
  }
}

/** @param {any} saved */
function isSaved(saved) {
  return typeof saved?.code === "string" && typeof (saved.ran ?? "") === "string";
}
