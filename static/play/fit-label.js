/** A button keeps its size in every language, so a word that is too long for it is made smaller. */

// Kept clear at the two sides together.
const MARGIN_PX = 4;

/** @param {HTMLElement} label centred in its button. Its `max-width` limits how small it gets. */
export function fitLabel(label) {
  const button = /** @type {HTMLElement} */ (label.parentElement);
  const observer = new ResizeObserver(() => {
    const fit = (button.clientWidth - MARGIN_PX) / label.offsetWidth;
    label.style.scale = fit > 0 && fit < 1 ? String(fit) : "";
  });
  observer.observe(label);
  observer.observe(button);
}
