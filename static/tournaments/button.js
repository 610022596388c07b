/** The button: it marks the seat that bets, is dealt to and plays first. */

import { element } from "../js/dom.js";
import { gettext, pgettext } from "../js/language.js";

// Translators: One letter on a small white disc, for “dealer”. Most casinos keep the D.
const button = element("span", "dealer-button", pgettext("dealer button", "D"));
button.setAttribute("role", "img");
// Translators: The dealer button, a white disc that moves round the table as in poker.
button.title = gettext("The button: this seat goes first");
button.setAttribute("aria-label", button.title);

/** @type {(felt: HTMLElement, view: import("../play/types.js").View) => void} */
export function placeButton(felt, view) {
  const plate = felt.querySelector(`.seat[data-seat="${view.tournament?.button}"] .plate`);
  if (!plate) button.remove();
  else if (button.parentElement !== plate) plate.append(button);
}
