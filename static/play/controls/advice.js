/** The room that the controls keep for a coach: one line of advice, and a note on each button. */

import { setText } from "../../js/dom.js";
import { gettext } from "../../js/language.js";

/** Writes the line above the buttons; "" clears it. Two lines of it fit a small phone. */
export function advise(/** @type {string | HTMLElement} */ words) {
  const line = document.getElementById("advice");
  if (typeof words === "string") setText(line, words);
  else if (words.parentElement !== line) line.replaceChildren(words);
}

/**
 * Marks the best action and notes what each is worth. With no arguments, clears the marks.
 * @param {string | null} [best]
 * @param {Record<string, string>} [values] short text by action, such as `{hit: "-0.54"}`
 */
export function markActions(best = null, values = {}) {
  for (const button of document.querySelectorAll("[data-action]")) {
    const { action } = button.dataset;
    // Translators: Marks the button of the best play. Keep it short.
    const note = [action === best ? gettext("Best") : "", values[action] ?? ""];
    button.classList.toggle("control--best", action === best);
    setText(button.querySelector(".control__value"), note.join(" ").trim());
  }
}
