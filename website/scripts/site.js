// Every page's script.
import { Answers } from "./answers.js";
import { Lesson } from "./lesson.js";
import { LoneWidget } from "./lone_widget.js";
import { markOverflow } from "./overflow.js";
import { find, findAll } from "./page.js";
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
  for (const tally of findAll(".tally")) showTally(tally, new Answers(String(tally.dataset.lesson)));
}

const { page } = document.body.dataset;
if (page === "lesson") new Lesson(startPython()).open();
if (page === "playground") openPlayground(startPython());
if (page === "contents") {
  new LoneWidget(startPython(), { method: "open_front", values: {} });
  for (const event of ["pageshow", "storage"]) addEventListener(event, showProgress); // Back fires the first too
}
if (page === "jupyterlab") find("#install span").textContent = find("#wheel").href;
// Measuring before the first paint would lay the whole page out within this script.
requestAnimationFrame(() => setTimeout(() => markOverflow(document)));
