// What keeps a widget's work in its notebook. JupyterLab's widget manager leads to the document; others do not.
/** @import { Feed } from "./feed.js" */

const REST_MS = 800;

/** Call `gone` if the kernel restarts or stops. @param {any} model @param {() => void} gone */
export function watchKernel(model, gone) {
  const session = model.widget_manager?.context?.sessionContext;
  const onStatus = (/** @type {unknown} */ _, /** @type {string} */ status) => /restarting|dead/.test(status) && gone();
  session?.statusChanged?.connect(onStatus);
  session?.kernelChanged?.connect(gone);
  return () => {
    session?.statusChanged?.disconnect(onStatus);
    session?.kernelChanged?.disconnect(gone);
  };
}

/** Where the pictures of the widget with this name are. @param {any} document @param {string} name */
function pictures(document, name) {
  return [...(document?.model?.cells ?? [])].flatMap((cell) =>
    Array.from({ length: cell.outputs?.length ?? 0 }, (_, index) => {
      return { cell, index, output: cell.outputs.get(index) };
    }).filter(({ output }) => output.metadata.labutils?.name === name),
  );
}

/** The scene's version and the sliders' position in a picture. @param {any} [picture] */
const pictured = (picture) => /data-shows="(.*?)"/.exec(picture?.data["text/html"])?.[1];

/** Have the widget's picture redrawn whenever it comes to rest. @param {any} model @param {Feed} feed */
export function keepPicture(model, feed) {
  const document = model.widget_manager?.context;
  const mine = () => pictures(document, model.get("name"));
  const showing = () => `${[feed.scene.version, ...feed.position]}`;
  let [drawn, timer] = [pictured(mine()[0]?.output) ?? showing(), 0];

  // JupyterLab distrusts a reopened notebook unless all its cells were run, and then shows no widget.
  // But a cell that names this live widget was run, by this kernel.
  for (const { cell } of mine()) cell.trusted = true;

  const request = () => {
    const outdated = drawn !== showing() || pictured(mine()[0]?.output) === "draft";
    if (outdated && !feed.absence) model.send({ type: "picture", by_hand: mine().length > 0 });
    drawn = showing();
  };
  const requestAtRest = () => {
    clearTimeout(timer);
    timer = setTimeout(request, REST_MS);
  };
  model.on("msg:custom", (/** @type {any} */ { type, data, metadata }) => {
    if (type !== "picture") return;
    for (const { cell, index } of mine()) cell.outputs.set(index, { output_type: "display_data", data, metadata });
    drawn = pictured({ data }) ?? ""; // a slider's last move may have reached Python after the request did
    if (drawn !== showing()) requestAtRest();
  });
  feed.listeners.add(requestAtRest);
  return () => clearTimeout(timer);
}
