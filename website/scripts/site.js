// Every page's script.
import { Answers } from "./answers.js";
import { openLesson } from "./lesson.js";
import { markOverflow } from "./overflow.js";
import { find } from "./page.js";
import { openPlayground } from "./playground.js";
import { Python } from "./python.js";
import { showStatus } from "./status.js";
import { showTally } from "./tally.js";

function startPython() {
  const python = new Python(JSON.parse(find("#runtime").textContent));
  showStatus(find("#python"), python);
  python.start();
  return python;
}

function showProgress() {
  for (const tally of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".tally")))
    showTally(tally, new Answers(String(tally.dataset.lesson)));
}

const { page } = document.body.dataset;
if (page === "lesson") openLesson(startPython());
if (page === "playground") openPlayground(startPython());
if (page === "contents") addEventListener("pageshow", showProgress); // which the Back button fires too
if (page === "jupyterlab") find("#install span").textContent = find("#wheel").href;
// Measuring before the first paint would lay the whole page out within this script.
requestAnimationFrame(() => setTimeout(markOverflow));
