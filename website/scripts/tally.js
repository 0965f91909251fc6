import { element } from "../../labutils/widgets/view/dom.js";

/** How many of a lesson's exercises and questions are done. @param {HTMLElement} place @param {import("./answers.js").Answers} answers */
export function showTally(place, answers) {
  const tasks = place.dataset.tasks?.match(/\S+/g) ?? [];
  const done = tasks.filter((name) => answers.passed(name)).length;
  if (!tasks.length) return;
  place.replaceChildren();
  place.dataset.complete = String(done === tasks.length);
  element("progress", place, { max: tasks.length, value: done, "aria-hidden": true });
  element("span", place, {}, `${done} of ${tasks.length} exercises and questions`);
}
