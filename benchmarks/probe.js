// Records each input, and the animation frame in which the plot has changed, for any of the three demos.
() => {
  const probe = (window.probe = { inputs: [], frames: [], moves: 0, shifts: 0 });
  let changed = false;
  for (const type of ["keydown", "change", "pointerup"]) {
    addEventListener(type, (event) => probe.inputs.push(event.timeStamp), true);
  }
  const noteChange = () => {
    if (changed) return;
    changed = true;
    requestAnimationFrame(() => {
      changed = false;
      probe.frames.push(performance.now());
    });
  };

  new MutationObserver((records) => {
    const isFit = ({ target, attributeName, oldValue }) =>
      attributeName === "d" && /^(fit|fits|step|minimum)$/.test(target.dataset.layer) && target.getAttribute("d") !== oldValue;
    if (records.some(isFit)) noteChange();
    if (records.some(({ target }) => target.matches?.(".widget-readout"))) probe.moves += 1;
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
}
