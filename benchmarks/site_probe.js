// Records when a page of the web edition becomes usable, and its longest task.
const probe = { paint: 0, sliders: 0, python: 0, stall: 0 };
window.probe = probe;

new PerformanceObserver((list) => {
  probe.stall = Math.max(probe.stall, ...list.getEntries().map(({ duration }) => duration));
}).observe({ type: "longtask" });

new PerformanceObserver((list) => {
  probe.paint ||= list.getEntriesByName("first-contentful-paint")[0]?.startTime ?? 0;
}).observe({ type: "paint" });

new MutationObserver(() => {
  if (document.querySelector("[data-live]")) probe.sliders ||= performance.now();
  if (document.querySelector("#python[data-phase=ready]")) probe.python ||= performance.now();
}).observe(document, { subtree: true, attributeFilter: ["data-live", "data-phase"] });

// Gives the seconds that Run all takes, and its longest task.
probe.runAll = async () => {
  const start = performance.now();
  probe.stall = 0;
  document.querySelector("#run-all").click();
  await new Promise((resolve) => {
    const look = () => document.body.dataset.busy === "false" && resolve();
    new MutationObserver(look).observe(document.body, { attributeFilter: ["data-busy"] });
  });
  return [(performance.now() - start) / 1000, probe.stall];
};

// Moves the pressed pointer in a circle at every screen frame, and counts the frames that show a new fit.
probe.drag = async (x, y, seconds) => {
  const plot = document.querySelector("[data-panel=main] .lab-plot");
  const fitted = () => [...plot.querySelectorAll("[data-layer=fit]")].map((path) => path.getAttribute("d")).join();
  const start = performance.now();
  let [fits, shown] = [0, fitted()];
  probe.stall = 0;
  for (let time = 0; time < 1000 * seconds; time = performance.now() - start) {
    const at = { clientX: x + 40 * Math.sin(time / 200), clientY: y + 40 * Math.cos(time / 200) };
    plot.dispatchEvent(new PointerEvent("pointermove", at));
    await new Promise(requestAnimationFrame);
    if (fitted() !== shown) [fits, shown] = [fits + 1, fitted()];
  }
  return fits / seconds;
};
