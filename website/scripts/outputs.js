// What a cell has shown, set under it.
import { element } from "../../labutils/widgets/view/dom.js";
import { drawPlot } from "../../labutils/widgets/view/still.js";
import { markOverflow } from "./overflow.js";
import { download } from "./page.js";

/** What each place was last given, by its first child. @type {WeakMap<Element, string>} */
const given = new WeakMap();

/** Outputs that are as before are left, since drawing them again is slow. @param {HTMLElement} place @param {Output[]} outputs */
export function showOutputs(place, outputs) {
  const text = JSON.stringify(outputs);
  if (given.get(place.children[0]) === text) return;
  place.replaceChildren();
  for (const output of outputs) {
    const box = element("div", place, { class: output.type === "text" ? "wide printed" : output.type });
    // Feedback is the one HTML that Python sends, and `Feedback.as_html` escapes all that it quotes.
    if (output.type === "feedback") box.innerHTML = output.html;
    else if (output.type === "plot") drawPlot(box, output.plot);
    else if (output.type === "picture")
      element("img", box, { src: `data:image/png;base64,${output.content}`, alt: output.text });
    else if (output.type === "file")
      element("button", box, { class: "button" }, `Download ${output.name}`).onclick = () => {
        const bytes = Uint8Array.from(atob(output.content), (character) => character.charCodeAt(0));
        download(output.name, bytes);
      };
    else element("pre", box, {}, output.text.trimEnd());
  }
  if (outputs.length) given.set(place.children[0], text);
  markOverflow(place);
}
