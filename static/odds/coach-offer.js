/** Offers the coach to a newcomer, in its own line, from taking a seat until the first cards. */

import { element } from "../js/dom.js";
import { gettext } from "../js/language.js";
import { mode } from "../play/mode.js";
import { isNewcomer, rememberOffer } from "./coach-mode.js";

/** @import {Session} from "../play/session.js" */

export class CoachOffer {
  #isOpen = isNewcomer() && !mode.teaches;
  #wasShown = false;
  #words;

  /** @param {HTMLDialogElement} dialog the coach's */
  constructor(dialog) {
    const link = element("a", "", gettext("Let the coach show you"));
    link.href = `#${dialog.id}`;
    link.addEventListener("click", (event) => {
      event.preventDefault();
      dialog.showModal();
    });
    this.#words = element("span", "coach-offer", gettext("New to blackjack?"), " ");
    this.#words.append(link);
  }

  /**
   * What to show now, if anything.
   * @param {Session} session
   * @returns {HTMLElement | null}
   */
  words({ seat, view }) {
    if (!this.#isOpen || !seat || !view.options.coach) return null;
    if (seat.hands.length) {
      if (this.#wasShown) this.close();
      return null;
    }
    this.#wasShown = true;
    return this.#words;
  }

  close() {
    this.#isOpen = false;
    rememberOffer();
  }
}
