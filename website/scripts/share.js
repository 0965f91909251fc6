// The playground's link: making one, and never passing an old one off as current.
import { find, wordsOf } from "./page.js";

/** @import { LoneWidget } from "./lone_widget.js" */

const REST_MS = 400;

/** Call back when a slider has moved, or a control been used. @param {LoneWidget} widget @param {() => void} then */
function onChange({ all: [{ feed, journal }] }, then) {
  const now = () => JSON.stringify([feed.position, journal.length, journal.at(-1)]);
  let before = now();
  const compare = () => {
    if (now() === before) return;
    before = now();
    then();
  };
  feed.listeners.add(compare);
  return () => feed.listeners.delete(compare);
}

/** @param {string} link */
export function setAddress(link) {
  if (link !== location.hash.slice(1)) history.replaceState(null, "", link ? `#${link}` : location.pathname);
}

/** So that the address is never an old link, and a reload opens the widget as it was left. @param {LoneWidget} widget */
export function keepAddressCurrent(widget) {
  const [shown] = widget.all;
  let timer = 0;
  onChange(widget, () => {
    setAddress("");
    clearTimeout(timer);
    const own = setTimeout(async () => {
      const { link = "" } = await makeLink(widget).catch(() => ({}));
      if (own === timer && widget.all[0] === shown && !widget.root.hidden) setAddress(link);
    }, REST_MS);
    timer = own;
  });
}

/** @param {LoneWidget} widget @param {() => void} starting */
async function makeLink(widget, starting = () => {}) {
  await widget.python.ask("ready", {});
  await widget.turn;
  starting();
  return widget.python.ask("link", { place: widget.place, position: widget.positions[0] });
}

/** @param {LoneWidget} widget */
export async function copyLink(widget) {
  const [box, words, field] = [find("#shared"), find("#shared p"), find("#shared input")];
  [box.hidden, field.hidden, words.textContent] = [false, true, "Waiting for Python…"];
  let current = true;
  const made = makeLink(widget, () => {
    const forget = onChange(widget, () => {
      [current, field.hidden] = [false, true];
      words.textContent = "The widget has changed since you copied its link. Copy it again for what you see now.";
      forget();
    });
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
