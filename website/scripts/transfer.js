// Downloading the lesson with the learner's work in it, and loading that back.
import { withWork, workIn } from "./notebook_file.js";
import { download, find, findAll, say, wordsOf } from "./page.js";
import { copyOf, onPick } from "./picking.js";

/** @import { Lesson } from "./lesson.js" */

const MOST_MEGABYTES = 50;

/** @param {Lesson} lesson */
export function offerTransfer(lesson) {
  for (const link of findAll("[data-do=download]"))
    link.onclick = (event) => {
      event.preventDefault();
      saveNotebook(lesson, String(link.getAttribute("href")));
    };
  onPick(find("#load input"), ([file]) => loadNotebook(lesson, file));
}

/** @param {string} text */
function report(text) {
  say(find("#transfer-notice"), text);
  find("#transfer-notice").scrollIntoView({ block: "nearest" });
}

/** @param {Lesson} lesson @param {string} file */
async function saveNotebook({ answers, data, runner }, file) {
  const notebook = await fetch(file)
    .then((response) => response.json())
    .catch(() => null);
  report(notebook ? "" : "The notebook did not arrive. Check your connection, and try again.");
  if (!notebook) return;
  answers.refresh();
  const names = new Set(data.cells.map(({ name }) => name));
  const work = new Map();
  for (const [name, { code, aside }] of answers.cells) {
    const kept = code ?? (names.has(name) ? undefined : aside);
    if (kept !== undefined) work.set(name, kept);
  }
  const bases = runner.bases();
  const stale = new Set(runner.cells.filter((cell, k) => cell.firstBasis !== bases[k]).map(({ name }) => name));
  download(file, JSON.stringify(withWork(notebook, data.cells, work, stale), null, 1));
}

/** Cells that the file has left as they came keep what is here. @param {Lesson} lesson @param {File} file */
export async function loadNotebook({ answers, data, runner }, file) {
  try {
    const text = await (await copyOf(file, MOST_MEGABYTES)).text();
    const work = workIn(text, data.cells, file.name);
    answers.refresh();
    for (const [name, code] of work) {
      const cell = runner.cells.find((each) => each.name === name);
      if (cell) cell.swapIn(code);
      else if (!answers.passed(name)) answers.update(name, { code });
    }
    const cells = `${work.size} ${work.size === 1 ? "cell" : "cells"}`;
    report(
      `Loaded your work in ${cells} of ${file.name}. Where it replaced other work, “Bring mine back” returns that.`,
    );
    if (!work.size) report(`${file.name} holds the lesson as it came, so nothing has changed.`);
    else runner.runAll(); // which earns the ticks again, and remakes the widgets
  } catch (error) {
    report(wordsOf(error));
  }
}
