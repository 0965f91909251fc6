// The playground's link: making one, and never passing an old one off as current.
import { find, wordsOf } from "./page.js";

/** @import { LoneWidget } from "./lone_widget.js" */

/** Call back once, when the widget is no longer as it is now. @param {LoneWidget} widget @param {() => void} then */
export function onceChanged({ all: [shown] }, then) {
  const { feed, journal } = shown;
  const now = () => JSON.stringify([feed.position, journal.length, journal.at(-1)]);
  const before = now();
  const compare = () => now() !== before && feed.listeners.delete(compare) && then();
  feed.listeners.add(compare);
}

/** @param {LoneWidget} widget */
export async function copyLink(widget) {
  const [box, words, field] = [find("#shared"), find("#shared p"), find("#shared input")];
  [box.hidden, field.hidden, words.textContent] = [false, true, "Waiting for Python…"];
  let current = true;
  const made = widget.python
    .ask("ready", {})
    .then(() => widget.turn)
    .then(() => {
      onceChanged(widget, () => {
        [current, field.hidden] = [false, true];
        words.textContent = "The widget has changed since you copied its link. Copy it again for what you see now.";
      });
      return widget.python.ask("link", { place: widget.place, position: widget.positions[0] });
    });
  const address = made.then(({ link }) => new URL(`#${link}`, location.href).href);
  const copied = copy(address);
  try {
    const [{ own_data }, link, done] = [await made, await address, await copied];
    if (!current) return;
    const warning = own_data ? " It holds the columns that you chose, so whoever has it can read them." : "";
    [field.value, field.hidden] = [link, false];
    words.textContent = `${done ? "Copied." : "Copy the link from this box."} It opens the widget as it is now.${warning}`;
  } catch (error) {
    words.textContent = wordsOf(error);
  }
}

/** Safari opens the clipboard only during the click, so it is handed a promise. @param {Promise<string>} text */
async function copy(text) {
  const content = text.then((words) => new Blob([words], { type: "text/plain" }));
  content.catch(() => {}); // the caller reports it
  try {
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": content })]);
    return true;
  } catch {
    return false;
  }
}
