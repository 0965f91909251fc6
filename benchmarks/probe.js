// Records each input, and the animation frame in which the plot has changed, for any of the three demos.
() => {
  const probe = { inputs: [], frames: [], moves: 0, shifts: 0 };
  window.probe = probe;
  let [changed, shown] = [false, ""];
  for (const type of ["keydown", "change", "pointerup"]) {
    addEventListener(type, (event) => probe.inputs.push(event.timeStamp), true);
  }
  const noteChange = () => {
    if (changed) return;
    changed = true;
    requestAnimationFrame(() => {
      changed = false;
      const painted = new MessageChannel(); // its message arrives once this frame has been laid out and painted
      painted.port1.onmessage = () => probe.frames.push(performance.now());
      painted.port2.postMessage(null);
    });
  };

  // A learner who reaches for the first slider as soon as there is a plot.
  probe.pressAtFirstFrame = () => {
    const handle = probe.frames.length && document.querySelector(".noUi-handle");
    if (handle) handle.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight", bubbles: true }));
    else setTimeout(probe.pressAtFirstFrame, 4);
  };

  new MutationObserver((records) => {
    const isFit = ({ target, attributeName, oldValue }) =>
      attributeName === "d" &&
      /^(backdrop|fit|fits|step|minimum)$/.test(target.dataset.layer) &&
      target.getAttribute("d") !== oldValue;
    if (records.some(isFit)) noteChange();
    const readouts = [...document.querySelectorAll(".widget-readout")].map((each) => each.textContent).join();
    if (readouts !== shown) probe.moves += 1;
    shown = readouts;
  }).observe(document.body, { subtree: true, childList: true, attributeFilter: ["d"], attributeOldValue: true });

  const drawImage = CanvasRenderingContext2D.prototype.drawImage;
  CanvasRenderingContext2D.prototype.drawImage = function (...parts) {
    noteChange();
    return drawImage.apply(this, parts);
  };
  document.addEventListener("load", (event) => event.target.tagName === "IMG" && noteChange(), true);

  new PerformanceObserver((list) => {
    const inOutput = ({ node }) => node?.closest?.(".jp-OutputArea, .jp-Cell") && !node.closest(".noUi-base, svg");
    probe.shifts += list.getEntries().filter((entry) => entry.sources.some(inOutput)).length;
  }).observe({ type: "layout-shift" });
};
