/** Shortcut keys, and a focus that survives the buttons changing under it. */

import { getPreference } from "../../js/preferences.js";
import { SECOND_TAP_MS } from "../second-tap.js";

/** @import {Session} from "../session.js" */

const usable = (/** @type {Element | null} */ control) =>
  Boolean(control?.isConnected && !control.disabled && control.getClientRects().length);

/**
 * Set up after the controls, so that it sees them as they are left by each change.
 * @param {HTMLElement} dock
 * @param {Session} session
 */
export function setUpKeyboard(dock, session) {
  /** The control that had the focus last. @type {HTMLElement | null} */
  let held = null;
  /** A button that has the focus only because it was clicked, or its dialog closed. */
  let leftOn = null;
  let enteredDialogAt = -Infinity;
  const park = () => dock.focus({ preventScroll: true });

  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const enter = event.key === "Enter";
    // Not by the event's target: the focus falls out of a dialog when its button is disabled.
    const inDialog = Boolean(document.querySelector("dialog[open]"));
    // Enter, pressed twice to close a dialog, must not go on to place a bet.
    if (enter && inDialog) enteredDialogAt = event.timeStamp;
    const stray = enter && !inDialog && event.timeStamp - enteredDialogAt < SECOND_TAP_MS;
    if (stray || (enter && event.repeat)) return event.preventDefault();
    if (!event.key || inDialog || event.target.closest("input, textarea, select")) return;
    if (!enter && getPreference("noShortcuts")) return;
    const chosen = event.target !== leftOn && event.target.closest("button, a, summary");
    if (event.repeat || (enter && chosen)) return;
    const button = [...dock.querySelectorAll("[aria-keyshortcuts]")].find(
      (each) => each.getAttribute("aria-keyshortcuts") === keyOf(event) && usable(each),
    );
    if (!button) return;
    event.preventDefault();
    button.click();
  });

  document.addEventListener("focusin", ({ target }) => {
    leftOn = held?.closest("dialog") ? target : null;
    if (target !== dock) held = target;
    else if (leftOn) held = null;
  });
  document.addEventListener("click", ({ target, detail }) => {
    if (detail && target.closest("button") === document.activeElement)
      leftOn = document.activeElement;
  });

  // After a click on a chip, Enter should mean Ready and not that chip again.
  for (const area of [dock, session.felt.root]) {
    area.addEventListener("click", ({ target, detail }) => {
      const button = target.closest("button[type=button]");
      if (!detail || !button || document.activeElement?.matches("input")) return;
      held = null;
      park();
    });
  }

  // A new round must not find the focus waiting on last round's Double.
  session.on("event", ({ type }) => {
    if (type === "round_ended" && document.activeElement === dock) held = null;
  });

  session.on("change", () => {
    const active = document.activeElement;
    if (active === dock) {
      if (usable(held) && dock.contains(held)) held.focus();
    } else if (held && !usable(held) && (active === held || active === document.body)) park();
  });
}

/**
 * The Latin letter that is printed on the key. Where it types something else, as with an Arabic
 * layout or a Chinese input method, its place on the keyboard says which letter that is.
 */
export function keyOf(/** @type {Pick<KeyboardEvent, "key" | "code">} */ { key, code }) {
  if (/^[a-z]$/i.test(key)) return key.toUpperCase();
  return code.startsWith("Key") ? code.slice("Key".length) : key;
}
