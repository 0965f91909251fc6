// The host for Jupyter: joins a feed to the kernel, and to the ipywidgets sliders above the view.
import { element } from "./dom.js";
import { Feed } from "./feed.js";
import { keepPicture, watchKernel } from "./notebook.js";
import { plainSliders } from "./saved.js";
import { Stage } from "./stage.js";

const KERNEL_GONE = "The kernel has restarted or stopped, so only the sliders work. Run the cell again for the rest.";
const COPY_FIRST = "To keep your edits, first press Copy as code and paste it over the call.";

/** Keys in a widget are not notebook shortcuts, but for those that save or run. @param {KeyboardEvent} event */
function keepKeys({ target, ctrlKey, metaKey, shiftKey, key }) {
  const ours = !(ctrlKey || metaKey || (shiftKey && key === "Enter"));
  if (!(target instanceof Element && target.closest(".lab-example"))) return;
  target.toggleAttribute("data-lm-suppress-shortcuts", ours); // on the target, since a shortcut may match it first
}

/** The sliders that have more than one stop, each with its number. @param {Scene} scene */
const shownSliders = (scene) => [...scene.sliders.entries()].filter(([, { stops }]) => stops.length > 1);

/** ipywidgets leaves its handles without names, and ignores a number typed beside one. @param {Element} root @param {Feed} feed */
function mendSliders(root, feed) {
  const shown = shownSliders(feed.scene);
  for (const [n, slider] of root.querySelectorAll(".widget-hslider").entries()) {
    const [handle, readout] = [".noUi-handle", ".widget-readout"].map((part) => slider.querySelector(part));
    if (!(shown[n] && handle instanceof HTMLElement && readout instanceof HTMLElement)) continue;
    const [k, { name, label, stops }] = shown[n];
    const value = stops[feed.position[k]];
    Object.assign(handle, { ariaLabel: label, ariaValueText: value });
    Object.assign(readout, { ariaLabel: `${label} as a number`, role: "textbox" });
    // A number between the stops makes a new slider, which inherits the focus.
    if (root.getAttribute("data-typed") === name && document.activeElement === document.body) handle.focus();
    handle.onblur = ({ relatedTarget }) => relatedTarget && root.removeAttribute("data-typed");
    readout.onfocus = () => getSelection()?.selectAllChildren(readout);
    readout.onkeydown = (event) => {
      if (event.key === "Escape") [readout.textContent, readout.onblur] = [value, null];
      else if (event.key !== "Enter" || event.shiftKey) return;
      event.preventDefault();
      root.setAttribute("data-typed", name);
      handle.focus();
    };
    readout.oninput = () => {
      readout.onblur = () => {
        feed.act(name, readout.textContent);
        [readout.textContent, readout.onblur] = [value, null];
      };
    };
  }
}

/** Rules that label a view's sliders, and hide its picture. @param {string} name @param {Scene} scene */
function styleFor(name, scene) {
  const slider = `.lab-example:has(.lab-view-${name}) .lab-slider`;
  const labels = shownSliders(scene).map(([, { label }]) => JSON.stringify(label));
  const rules = labels.map((label, k) => `${slider}:nth-child(${k + 1})::before { content: ${label} }`);
  return `${rules.join("")} .lab-still-${name}, .jp-OutputArea-child:has(.lab-still-${name}) { display: none }`;
}

export default () => {
  /** @type {Feed} */
  let feed;
  /** The sliders' models, where the front end hands them over. @type {any[]} */
  let sliders = [];

  /** Positions that were sent to Python, and have yet to come back. @type {string[]} */
  let echoes = [];

  function gone() {
    const copies = feed.scene.controls.some(({ type }) => type === "copy");
    Object.assign(feed, { absence: copies ? `${KERNEL_GONE} ${COPY_FIRST}` : KERNEL_GONE }).changed();
  }

  /** Where the sliders' models cannot be had, their position comes by way of Python. @param {number[]} position */
  function followPython(position) {
    const echo = echoes.indexOf(`${position}`);
    echoes = echo < 0 ? [] : echoes.slice(echo + 1);
    if (!sliders.length && !echoes.length) feed.moveTo(position); // a late echo would pull a drag back
  }

  /** @param {any} model */
  async function link(model) {
    const { slider_ids: ids, version } = model.get("scene");
    const found = await Promise.all(ids.map((/** @type {string?} */ id) => id && model.widget_manager.get_model(id)));
    if (version !== feed.scene.version) return;
    if (found.includes(undefined)) throw new Error("This front end does not hand over the sliders' models.");
    const follow = () => feed.moveTo(sliders.map((slider) => slider?.get("index") ?? 0));
    for (const slider of found) if (!sliders.includes(slider)) slider?.on("change:index", follow);
    sliders = found;
    follow();
    if (found.some((slider) => slider?.comm_live === false)) gone(); // it was restored from saved widget state
  }

  /** @param {number[]} position */
  function moveSliders(position) {
    const before = feed.position;
    feed.moveTo(position);
    if (!sliders.length && feed.position !== before) {
      echoes.push(`${feed.position}`);
      feed.send({ type: "slide", position: feed.position });
    }
    for (const [k, index] of feed.position.entries()) {
      sliders[k]?.set("index", index);
      sliders[k]?.save_changes();
    }
  }

  return {
    /** @param {{model: any}} context */
    initialize({ model }) {
      feed = new Feed({ ...model.get("scene"), position: model.get("position") }, (message) => model.send(message));
      const relink = () => link(model).catch(() => (sliders = []));
      model.on("msg:custom", (/** @type {any} */ answer) => answer.type === "picture" || feed.receive(answer));
      model.on("change:scene", () => {
        const scene = model.get("scene");
        const replaced = scene.slider_ids.some(
          (/** @type {string?} */ id, /** @type {number} */ k) => id !== (sliders[k]?.model_id ?? null),
        );
        if (replaced) feed.position = scene.position;
        feed.receive(scene);
        if (replaced) relink();
      });
      model.on("change:position", () => followPython(model.get("position")));
      relink();
      feed.changed();
      addEventListener("keydown", keepKeys, true);
      const stops = [keepPicture(model, feed), watchKernel(model, gone)];
      return () => {
        removeEventListener("keydown", keepKeys, true);
        for (const stop of stops) stop();
      };
    },

    /** @param {{model: any, el: HTMLElement}} context */
    render({ model, el }) {
      element("style", el, { class: `lab-view-${model.get("name")}` }, styleFor(model.get("name"), feed.scene));
      const stage = new Stage(el, feed, moveSliders);
      let timer = 0;
      const mend = () => {
        if (el.isConnected && !sliders.length && !el.closest(".lab-example")) {
          el.classList.add("lab-example"); // this host shows the view alone, without ipywidgets' sliders
          el.prepend(plainSliders(el, feed, moveSliders));
        }
        mendSliders(el.closest(".lab-example") ?? el, feed);
      };
      const mendSoon = () => {
        clearTimeout(timer);
        timer = setTimeout(mend, 100);
      };
      const onFocus = (/** @type {Event} */ { target }) =>
        el.closest(".lab-example")?.contains(/** @type {Node} */ (target)) && mend();
      addEventListener("focus", onFocus, true);
      feed.listeners.add(mendSoon);
      const onPage = new ResizeObserver(mendSoon);
      onPage.observe(el);
      return () => {
        removeEventListener("focus", onFocus, true);
        feed.listeners.delete(mendSoon);
        onPage.disconnect();
        clearTimeout(timer);
        stage.dispose();
      };
    },
  };
};
