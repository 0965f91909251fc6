// A still plot: panels of equal size, which stack where the page is narrow, over one legend.
import { element } from "./dom.js";
import { legend } from "./marks.js";
import { Plot } from "./plot.js";

const PIXELS_PER_INCH = 96;
const BARE_AXIS = 8; // pixels

/** Add what `encode_plot` gave to an element. @param {Element} parent @param {Still} scene */
export function drawPlot(parent, scene) {
  const { columns, size, panels } = scene;
  const root = element("div", parent, { class: "lab-example" });
  const figure = element("div", root, { class: "lab-figure", role: "img", "aria-label": scene.description });
  const rowHeight = (PIXELS_PER_INCH * size[1] - 40) / Math.ceil(panels.length / columns);
  figure.style.cssText = `max-width: ${PIXELS_PER_INCH * size[0]}px; --height: ${rowHeight}px; --columns: ${columns}`;
  element("b", figure, {}, scene.title);
  const grid = element("div", figure, { class: "lab-grid", "data-columns": columns });
  legend(element("div", figure, { class: "lab-caption lab-legend" }), scene.legend, scene);

  const plots = panels.map((panel, k) => {
    const plot = new Plot(grid, panel, scene);
    plot.caption.textContent = panel.title;
    grid.lastChild.classList.toggle("lab-first", k % columns === 0);
    plot.holder.classList.toggle("lab-square", panel.square);
    plot.show(new Map(Object.entries(scene.frames)));
    return plot;
  });
  const arrange = () => {
    const left = Math.max(...plots.map((plot) => plot.yAxis().width));
    const sharing = scene.shares_y && getComputedStyle(grid).display === "grid";
    grid.style.setProperty("--shared-axis", `${sharing ? left - BARE_AXIS : 0}px`);
    for (const [k, plot] of plots.entries()) {
      plot.resize(sharing && k % columns ? BARE_AXIS : left);
      plot.caption.style.paddingLeft = `${plot.panel.y.name_length ? 0 : Math.max(0, plot.area.left - 12)}px`;
    }
    const height = Math.min(...plots.map(({ area }) => area.height)); // a label on two lines shortens a panel
    for (const plot of plots) if (plot.area.height > height + 1) plot.resize(plot.area.left, height);
  };
  // It runs before the page is painted. The element it watches has no height for `arrange` to change.
  new ResizeObserver(() => root.isConnected && arrange()).observe(element("div", root));
}
