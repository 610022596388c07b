/** The rail of chat and last rounds: beside the felt where there is room, and else a sheet on it. */

import { element, parts } from "../../js/dom.js";
import { ngettext } from "../../js/language.js";

/** @import {Session} from "../session.js" */

const docked = matchMedia("(min-width: 1200px) and (min-height: 600px)");

export class Rail {
  #unread = 0;
  #page;
  #parts;

  /**
   * @param {HTMLElement} page
   * @param {Session} session
   */
  constructor(page, session) {
    this.#page = page;
    this.#parts = parts(page);
    const { rail, railToggle, railClose, message } = this.#parts;
    railToggle.addEventListener("click", () => {
      this.#setOpen(!this.#open);
      if (this.#open) rail.focus();
    });
    railClose.addEventListener("click", () => this.#setOpen(false));
    rail.addEventListener("keydown", ({ key }) => key === "Escape" && this.uncoverFelt());
    docked.addEventListener("change", () => this.#setOpen(docked.matches));
    this.#setOpen(docked.matches);

    let asked = 0;
    session.on("view", (view) => {
      if (!session.actions.length || view.decision === asked) return;
      asked = view.decision;
      if (!message?.value) this.uncoverFelt();
    });
  }

  /** Puts the sheet away; a rail beside the felt stays. */
  uncoverFelt() {
    if (!docked.matches) this.#setOpen(false);
  }

  /** Counts a message that arrived out of sight. */
  noteMessage() {
    if (!this.#open) this.#showUnread(this.#unread + 1);
  }

  get #open() {
    return this.#page.dataset.rail === "open";
  }

  #setOpen(/** @type {boolean} */ open) {
    const { rail, railToggle, messages } = this.#parts;
    if (!open && rail.contains(document.activeElement)) railToggle.focus();
    this.#page.dataset.rail = open ? "open" : "shut";
    this.#page.querySelector(".felt").inert = open && !docked.matches;
    railToggle.setAttribute("aria-expanded", String(open));
    if (!open) return;
    this.#showUnread(0);
    messages.scrollTop = messages.scrollHeight;
  }

  #showUnread(/** @type {number} */ count) {
    this.#unread = count;
    this.#parts.unread.hidden = !count;
    const shown = element("span", "", count > 9 ? "9+" : String(count));
    shown.setAttribute("aria-hidden", "true");
    // Translators: Read aloud: chat messages that have not been seen.
    const spoken = ngettext("%(count)s unread", "%(count)s unread", count);
    this.#parts.unread.replaceChildren(shown, element("span", "visually-hidden", spoken));
  }
}
