// A learner's work on one lesson, kept in the browser. docs/web-edition.md gives the format.

const VERSION = 2;
const KEEP = "Download the lesson to keep what you do now.";

export class Answers {
  /** Why work is not being stored, if it is not. */
  trouble = "";
  /** @type {Set<() => void>} */
  listeners = new Set();
  /** @type {Map<string, Saved>} */
  cells = new Map();
  /** Changes that storage has not taken, which last for the visit. @type {Map<string, Saved>} */
  unstored = new Map();

  /** @param {string} lesson @param {() => Storage} storage a function, since a browser may refuse even to hand it over */
  constructor(lesson, storage = () => localStorage, site = new URL(".", location.href).pathname) {
    this.key = `overfitting-lab:${site}${lesson}`; // one host may serve several courses
    this.storage = storage;
    this.refresh();
  }

  /** @param {string} name @returns {Saved} */
  get(name) {
    return this.cells.get(name) ?? {};
  }

  /** A tick belongs to the code that earned it. @param {string} name */
  passed(name) {
    const { code, earned } = this.get(name);
    return earned !== undefined && code === earned;
  }

  /** Change some fields of a cell, and keep all else as any tab left it. @param {string} name @param {Saved} changes */
  update(name, changes) {
    this.unstored.set(name, { ...this.unstored.get(name), ...changes });
    this.refresh();
  }

  /** Take in what other tabs have stored, and store what is waiting. */
  refresh = () => {
    this.trouble = "";
    const stored = this.read();
    this.cells = stored ?? this.cells;
    for (const [name, changes] of this.unstored) {
      const fields = Object.entries({ ...this.get(name), ...changes }).filter(([, value]) => value !== undefined);
      if (fields.length) this.cells.set(name, Object.fromEntries(fields));
      else this.cells.delete(name);
    }
    if (stored && this.unstored.size) this.write();
    for (const listener of this.listeners) listener();
  };

  write() {
    try {
      this.storage().setItem(this.key, JSON.stringify({ version: VERSION, cells: Object.fromEntries(this.cells) }));
      this.unstored.clear();
    } catch {
      this.trouble = `This browser has no room for your work. ${KEEP}`;
    }
  }

  /** What cannot be read is never overwritten. @returns {Map<string, Saved> | undefined} */
  read() {
    try {
      const { version, cells } = JSON.parse(this.storage().getItem(this.key) ?? `{"version":${VERSION},"cells":{}}`);
      const current = version === 1 ? fromVersion1 : (/** @type {Saved} */ saved) => saved;
      if (version === 1 || version === VERSION)
        return new Map(Object.entries(cells).map(([name, saved]) => [name, wellFormed(current(saved ?? {}))]));
      this.trouble = `Your stored answers are from another edition of this site, and are left as they are. ${KEEP}`;
    } catch (error) {
      this.trouble =
        error instanceof DOMException
          ? `This browser does not let the site store your work. ${KEEP}`
          : `Your stored answers cannot be read. Clear this site's data in your browser to start afresh. ${KEEP}`;
    }
  }
}

/** It did not say which code had passed. Running that code again settles it. @param {any} saved @returns {Saved} */
function fromVersion1({ code, ran, passed }) {
  return passed === true ? { code, ran: code, earned: code } : { code, ran };
}

/** Without any field of the wrong type. @param {Saved} saved @returns {Saved} */
function wellFormed(saved) {
  const isText = (/** @type {unknown} */ value) => typeof value === "string";
  const fits = (/** @type {[string, unknown]} */ [field, value]) =>
    field === "files" ? Array.isArray(value) && value.every(isText) : isText(value);
  return Object.fromEntries(Object.entries(saved).filter(fits));
}
