/** A second tap, by finger or mouse, never lands on a control that has taken the first's place. */

/** A tap this soon after another is the tail of a double tap. `Session.tap` rests as long. */
export const SECOND_TAP_MS = 600;
const DRIFT_PX = 40;

/** @typedef {{control: Element, box: DOMRect, x: number, y: number, at: number}} Tap */

/** @param {() => number} [restMs] how long the controls rest, since one that is lit must work */
export function ignoreSecondTaps(restMs = () => SECOND_TAP_MS) {
  /** @type {Tap | undefined} */
  let last;
  const check = (/** @type {MouseEvent} */ event) => {
    const target = event.target.closest("a, button, dialog, input, label");
    // A click made by a key, or by a screen reader, has no count.
    if (!target || !event.detail) return;
    const control = target.control ?? target;
    const { clientX: x, clientY: y, timeStamp: at } = event;
    const tap = { control, box: target.getBoundingClientRect(), x, y, at };
    if (last && at - last.at < restMs() && isStray(tap, last)) {
      last.at = at;
      event.preventDefault();
      event.stopPropagation();
    } else if (!control.matches("dialog") || !covers(tap, tap)) last = tap;
  };
  addEventListener("click", check, { capture: true });
}

/** Neighbours that were both there all along do not overlap, so they can be tapped in any haste. */
function isStray(/** @type {Tap} */ tap, /** @type {Tap} */ last) {
  const near = Math.hypot(tap.x - last.x, tap.y - last.y) < DRIFT_PX;
  return near && tap.control !== last.control && (covers(tap, last) || covers(last, tap));
}

/** @type {(tap: Tap, other: Tap) => boolean} */
const covers = ({ box }, { x, y }) =>
  x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;
