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
  const height = (PIXELS_PER_INCH * size[1] - 40) / Math.ceil(panels.length / columns);
  figure.style.cssText = `max-width: ${PIXELS_PER_INCH * size[0]}px; --height: ${height}px; --columns: ${columns}`;
  element("b", figure, {}, scene.title);
  const grid = element("div", figure, { class: "lab-grid", "data-columns": columns });
  legend(element("div", figure, { class: "lab-caption lab-legend" }), scene.legend, scene);

  const plots = panels.map((panel, k) => {
    const plot = new Plot(grid, panel, scene);
    plot.caption.textContent = panel.title;
    grid.lastChild.classList.toggle("lab-first", k % columns === 0);
    plot.holder.classList.toggle("lab-square", panel.square);
    plot.show(new Map([["still", { marks: scene.marks, text: {} }]]));
    return plot;
  });
  // This watches the root, whose size the work below leaves alone, and runs before the page is painted.
  const sizes = new ResizeObserver(() => {
    if (!root.isConnected) return;
    const left = Math.max(...plots.map((plot) => plot.yAxis().width));
    const sharing = scene.shares_y && getComputedStyle(grid).display === "grid";
    grid.style.setProperty("--shared-axis", `${sharing ? left - BARE_AXIS : 0}px`);
    for (const [k, plot] of plots.entries()) {
      plot.resize(sharing && k % columns ? BARE_AXIS : left);
      plot.caption.style.translate = `${panels[k].y.name_length ? 0 : (plot.area.left + plot.area.width / 2) - plot.holder.clientWidth / 2}px`;
    }
  });
  sizes.observe(root);
}
