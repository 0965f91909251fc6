// The learner's own files. The page holds them for the visit, and puts them in each new worker's working folder.
import { element } from "../../labutils/widgets/view/dom.js";
import { find, wordsOf } from "./page.js";
import { copyOf, onPick } from "./picking.js";

/** @import { Cell } from "./cell.js" */
/** @import { Lesson } from "./lesson.js" */

const READS_FILES = /\b(load_csv|csv_columns|open|loadtxt|genfromtxt|np\.load|read_text)\(/;
const MOST_COLUMNS_LISTED = 30;

export class Files {
  /** @type {Map<string, {content: Blob, version: number, columns: string[]}>} */
  held = new Map();
  /** By cell, why its last files were not taken. @type {Map<Cell, string[]>} */
  refusals = new Map();
  versions = 0;

  /** @param {Lesson} lesson */
  constructor(lesson) {
    this.lesson = lesson;
    lesson.python.onStart.add(() => {
      for (const name of this.held.keys()) this.put(name);
    });
  }

  /** What changes when a file that this code names is chosen, or chosen again. @param {string} code */
  stamp(code) {
    const named = [...this.held].filter(([name]) => code.includes(name));
    return named.map(([name, { version }]) => `\nfile(${name}, ${version})`).join("");
  }

  /** @param {File[]} files @param {Cell} cell under which to say what became of them */
  async take(files, cell) {
    const { python, runner } = this.lesson;
    const [taken, refusals] = /** @type {string[][]} */ ([[], []]);
    for (const file of files)
      try {
        const content = await copyOf(file, Number(document.body.dataset.megabytes));
        const name = file.name.normalize(); // a Mac splits the accents off, and a keyboard does not
        this.held.set(name, { content, version: ++this.versions, columns: [] });
        taken.push(name);
        if (python.phase === "ready") this.put(name);
      } catch (error) {
        refusals.push(wordsOf(error));
      }
    this.refusals.set(cell, refusals);
    const inUse = (cell.saved.files ?? []).filter((name) => this.held.has(name) || cell.code.includes(name));
    const names = [...new Set([...inUse, ...taken])];
    cell.save({ files: names.length ? names : undefined });
    find(".files", cell.root).scrollIntoView({ block: "nearest" });
    if (taken.some((name) => cell.code.replaceAll(/#.*/g, "").includes(name))) runner.run(cell);
  }

  /** @param {string} name */
  async put(name) {
    const [{ python, runner }, file] = [this.lesson, this.held.get(name)];
    if (!file) return;
    try {
      await python.ask("put_file", { name }, file.content);
      if (!file.columns.length) file.columns = await python.ask("columns_of", { name });
      runner.show();
    } catch {} // Python has been stopped, and the next one gets the file
  }

  /** Show the picker under a cell that reads files, with what became of those chosen there. @param {Cell} cell */
  offer(cell) {
    const lines = [...(cell.saved.files ?? []).map((name) => this.about(name)), ...(this.refusals.get(cell) ?? [])];
    const tray = find(".files", cell.root);
    tray.toggleAttribute("hidden", !lines.length && !READS_FILES.test(cell.code));
    if (tray.hidden || tray.dataset.lines === `${lines}`) return;
    if (!tray.children.length) {
      tray.append(find("#file-tray").content.cloneNode(true));
      onPick(find("input", tray), (files) => this.take(files, cell));
    }
    tray.dataset.lines = `${lines}`;
    find("ul", tray).replaceChildren();
    for (const line of lines) element("li", find("ul", tray), {}, line);
  }

  /** @param {string} name */
  about(name) {
    const columns = this.held.get(name)?.columns;
    if (!columns) return `${name} is gone, since a reload keeps your code but not your files. Choose it again.`;
    const [quoted, target] = [name, columns.at(-1)].map((text) => JSON.stringify(text));
    if (!columns.length) return `${name} is here. Your code can open it as ${quoted}.`;
    const listed = columns.slice(0, MOST_COLUMNS_LISTED).join(", ") + (columns[MOST_COLUMNS_LISTED] ? ", …" : "");
    return `${name} is here, for code such as load_csv(${quoted}, y=${target}). Its columns: ${listed}.`;
  }
}
