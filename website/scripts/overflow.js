// Phones show no scroll bars, so whatever has more to its right is marked for the stylesheet to say so.

/** @param {Element} scroller */
function mark(scroller) {
  const hidden = scroller.scrollWidth - scroller.clientWidth;
  scroller.parentElement?.classList.toggle("more", hidden - scroller.scrollLeft > 2);
  if (hidden > 2) scroller.setAttribute("tabindex", "0"); // so that the arrow keys can scroll it
}

const sizes = new ResizeObserver((changes) => {
  for (const { target } of changes) mark(target);
});

/** @param {ParentNode} within */
export function markOverflow(within) {
  const scrollers = within.querySelectorAll(".wide > *");
  for (const scroller of scrollers) {
    sizes.observe(scroller);
    scroller.addEventListener("scroll", () => mark(scroller), { passive: true });
  }
  if (within === document) document.fonts.ready.then(() => scrollers.forEach(mark));
}
