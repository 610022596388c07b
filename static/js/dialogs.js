/**
 * A button with `data-opens="ID"` opens that dialog, in place of any other. One with
 * `data-closes`, Escape, or a click outside closes it.
 */
export function setUpDialogs() {
  /** @type {EventTarget | null} */
  let pressed = null;
  document.addEventListener("pointerdown", ({ target }) => {
    pressed = target;
  });
  document.addEventListener("click", (event) => {
    const { target } = event;
    const opener = target.closest("[data-opens]");
    // A drag that starts inside, to select some text, may well end outside.
    const outside = target.matches("dialog") && pressed === target && !isWithin(event, target);
    if (opener || outside || target.closest("[data-closes]")) target.closest("dialog")?.close();
    if (opener) document.getElementById(opener.dataset.opens).showModal();
  });
}

function isWithin(
  /** @type {MouseEvent} */ { clientX: x, clientY: y },
  /** @type {Element} */ box,
) {
  const { left, right, top, bottom } = box.getBoundingClientRect();
  return x >= left && x <= right && y >= top && y <= bottom;
}
