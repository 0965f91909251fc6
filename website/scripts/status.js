// The corner of the page that says how Python is getting on.
import { find } from "./page.js";

/** @import { Python } from "./python.js" */

const PATIENCE_MS = 2000;
const LINGER_MS = 1500;

/** @param {HTMLElement} box @param {Python} python */
export function showStatus(box, python) {
  const [words, bar] = [find("span", box), find("progress", box)];
  const [stop, retry, hide] = box.querySelectorAll("button");
  stop.onclick = () => python.stop();
  retry.onclick = () => python.start();
  hide.onclick = () => Object.assign(box, { hidden: true });
  let timer = 0;

  /** @param {string} phase @param {string} text */
  const show = (phase, text) => {
    [box.dataset.phase, box.hidden] = [phase, false];
    if (words.textContent !== text) words.textContent = text;
    [bar.hidden, stop.hidden] = [phase !== "loading", phase !== "busy"];
    retry.hidden = hide.hidden = phase !== "failed";
  };
  python.onProgress = () => {
    clearTimeout(timer);
    if (python.phase === "loading") {
      Object.assign(bar, { max: 100, value: python.percent });
      return show("loading", python.percent < 100 ? "Loading Python" : "Starting Python");
    }
    if (python.phase === "failed") {
      const rest = "The text, the sliders and the questions still work.";
      return show("failed", `Python could not load (${python.reason}). ${rest}`);
    }
    if (python.activity) return show("busy", python.activity);
    if (box.dataset.phase !== "ready") show("ready", "Python is ready");
    if (python.waiting.length) timer = setTimeout(() => show("busy", "Python is still working"), PATIENCE_MS);
    else timer = setTimeout(() => Object.assign(box, { hidden: true }), LINGER_MS);
  };
  python.listeners.add(python.onProgress);
}
