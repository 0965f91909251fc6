// The host for a web page: plain sliders over frames that came with the page.
import { element } from "./dom.js";
import { Feed } from "./feed.js";
import { Stage } from "./stage.js";

/** @param {string} packed gzipped JSON in base 64 @returns {Promise<Scene>} */
export function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed), (character) => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

/** Plain sliders for a feed. @param {Element} root @param {Feed} feed @param {(position: number[]) => void} move */
export function plainSliders(root, feed, move) {
  const row = element("div", root, { class: "lab-sliders" });
  const sliders = feed.scene.sliders.map(({ label }, k) => {
    const box = element("label", row, { class: "lab-slider" });
    element("span", box, {}, label);
    const input = element("input", box, { type: "range", "aria-label": label });
    input.oninput = () => move(feed.position.with(k, input.valueAsNumber));
    return { box, input, readout: element("output", box) };
  });
  const follow = () => {
    for (const [k, { box, input, readout }] of sliders.entries()) {
      const [{ stops }, value] = [feed.scene.sliders[k], feed.position[k]];
      Object.assign(input, { max: stops.length - 1, value, ariaValueText: stops[value] });
      [box.hidden, readout.textContent] = [stops.length === 1, stops[value]];
    }
  };
  feed.listeners.add(follow);
  follow();
  return row;
}

/** Show a feed, sliders and all. @param {Element} root @param {Feed} feed */
export function showOnPage(root, feed) {
  const move = (/** @type {number[]} */ position) => feed.moveTo(position);
  plainSliders(root, feed, move);
  return new Stage(root, feed, move);
}

/** The names of what a scene offers beyond its sliders. @param {Scene} scene */
export function needingPython({ controls, panels }) {
  const names = controls.map(({ label, options }) => label || options.map(([, name]) => name).join("/"));
  return panels[0].action === "edit" ? ["editing points", ...names] : names;
}

/** @param {Element} root @param {string} packed */
export async function playSaved(root, packed) {
  const feed = new Feed(await unpack(packed), () => {});
  const missing = needingPython(feed.scene);
  if (missing.length) feed.absence = `This saved page leaves out what needs Python: ${missing.join(", ")}.`;
  showOnPage(root, feed);
}
