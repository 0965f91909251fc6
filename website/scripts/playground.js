// The playground: the whole widget, on our data, on a link's, or on the learner's own file.
import { element } from "../../labutils/widgets/view/dom.js";
import { LoneWidget } from "./lone_widget.js";
import { find, say, wordsOf } from "./page.js";
import { copyOf, onDrop, onPick } from "./picking.js";
import { copyLink, keepAddressCurrent, setAddress } from "./share.js";

/** @param {string} link @returns {Recipe} */
const fromLink = (link) => ({ method: "open_link", values: { link } });
const USUAL = fromLink("");

/** @param {import("./python.js").Python} python */
export function openPlayground(python) {
  const playground = new Playground(new LoneWidget(python, USUAL));
  playground.widget.shown.then(() => keepAddressCurrent(playground.widget));
  find("#share").onclick = () => copyLink(playground.widget);
  find("#our-data").onclick = () => playground.openLink("");
  addEventListener("hashchange", () => playground.openLink(location.hash.slice(1)));
  if (location.hash.length > 1) playground.openLink(location.hash.slice(1));
  onDrop(([file]) => file && playground.take(file));
  onPick(find("input[type=file]"), ([file]) => playground.take(file));
}

class Playground {
  form = find("#own-data form");
  file = { name: "", content: new Blob() };
  attempts = 0;

  /** @param {LoneWidget} widget */
  constructor(widget) {
    this.widget = widget;
    this.form.onchange = (/** @type {Event} */ { target }) =>
      this.attempt(`Reading ${this.file.name}…`, (latest) => this.read(!find("#columns").contains(target), latest));
  }

  /**
   * Until this succeeds, there is no widget and no link, so that other data cannot pass for what was asked for.
   * @param {string} meanwhile @param {(latest: () => boolean) => Promise<unknown>} work
   */
  async attempt(meanwhile, work) {
    const number = ++this.attempts;
    const latest = () => number === this.attempts;
    /** @param {string} words @param {boolean} refused */
    const show = (words, refused) => {
      say(find("#notice"), words);
      [this.widget.root.hidden, find("#share").disabled] = [Boolean(words), Boolean(words)];
      find("#our-data").hidden = !refused && this.form.hidden;
      if (words) find("#own-data").scrollIntoView({ block: "nearest" });
    };
    find("#shared").hidden = find("#account").hidden = true;
    show(this.widget.python.phase === "ready" ? meanwhile : `${meanwhile} Python has to load first.`, false);
    const refusal = await work(latest).then(() => "", wordsOf);
    if (!latest()) return;
    if (refusal.includes(find("summary", this.form).textContent)) find("details", this.form).open = true;
    show(refusal, Boolean(refusal));
  }

  /** @param {string} link */
  openLink(link) {
    this.form.hidden = true;
    if (!link) setAddress("");
    this.attempt(link ? "Opening the link…" : "Opening our data…", async () => {
      if (!link && this.widget.recipe === USUAL) return; // it is there already, with or without Python
      await this.widget.remake(fromLink(link));
      keepAddressCurrent(this.widget);
    });
  }

  /** @param {File} given */
  take(given) {
    setAddress("");
    this.form.reset();
    this.form.hidden = true;
    this.attempt(`Reading ${given.name}…`, async (latest) => {
      const content = await copyOf(given, Number(document.body.dataset.megabytes));
      if (!latest()) return;
      this.file = { name: given.name, content };
      await this.read(true, latest);
    });
  }

  /** @param {boolean} afresh whether to choose the columns for the learner @param {() => boolean} latest */
  async read(afresh, latest) {
    const [{ name, content }, fields] = [this.file, this.form.elements];
    const chosen = (/** @type {string} */ field) => JSON.parse(fields[field].value);
    const options = Object.fromEntries(["decimal", "day_first", "encoding"].map((field) => [field, chosen(field)]));
    if (afresh) {
      [this.form.hidden, find("#columns").hidden] = [false, true];
      const { columns, x, y } = await this.widget.python.ask("suggest_columns", { name, options }, content);
      if (!latest()) return;
      for (const [field, start] of Object.entries({ x1: x[0], x2: x[1] ?? null, y })) {
        fields[field].replaceChildren();
        if (field === "x2") element("option", fields[field], { value: "null" }, "none");
        for (const [value, column] of columns.entries()) element("option", fields[field], { value }, column);
        fields[field].value = String(start);
      }
      find("#columns").hidden = false;
    }
    const choices = { x: [chosen("x1"), chosen("x2")].filter((column) => column !== null), y: chosen("y"), ...options };
    const { account } = await this.widget.remake({ method: "open_file", values: { name, choices }, file: content });
    [find("#account summary").textContent, find("#account pre").textContent] = account;
    find("#account").hidden = !latest();
  }
}
