/** The chips of a player who has no seat here, and the table that holds them if another does. */

import { CHIP, formatChips } from "../../js/chips.js";
import { element, parts, redraw } from "../../js/dom.js";
import { gettext, ngettext, withNodes } from "../../js/language.js";
import { isolateRightToLeft } from "../names.js";
import { fetchVisitor, visitorAtLoad } from "../visitor.js";

/** @import {Session} from "../session.js" */
/** @import {Visitor} from "../visitor.js" */

export class Balance {
  /** Null from sitting down here until the room has been asked again. @type {Visitor | null} */
  #visitor = visitorAtLoad;
  #session;
  #note = parts(document).balance;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    if (!this.#note) return;
    let wasHere = false;
    session.on("change", () => {
      if (this.#isHere) this.#visitor = null;
      else if (wasHere) this.update();
      wasHere = this.#isHere;
      this.#draw();
    });
    // They may have played in another tab, or been given chips, while this one was not looking.
    session.on("message", ({ type }) => type === "snapshot" && session.view && this.update());
    session.on("message", ({ events }) => {
      if (events?.some(({ type }) => type === "options_changed")) this.update(); // the stack, say
    });
    addEventListener("focus", () => this.update());
  }

  get isElsewhere() {
    return Boolean(this.#visitor?.seated_at);
  }

  async update() {
    if (this.#isHere) return;
    this.#visitor = (await fetchVisitor()) ?? this.#visitor;
    this.#session.refresh();
  }

  /** Whether their chips are on this table, which then shows them itself. */
  get #isHere() {
    return Boolean(this.#session.seat || this.#session.backer);
  }

  #draw() {
    redraw(this.#note, this.#visitor, () => (this.#visitor ? noteFor(this.#visitor) : []));
  }
}

/** @returns {(Node | string)[]} */
function noteFor(/** @type {Visitor} */ { chips, stack, seated_at: table }) {
  if (stack !== null) {
    return withNodes({ count: element("b", "", formatChips(stack)) }, (blanks) =>
      ngettext(
        "You have %(count)s chip at this table, apart from your balance.",
        "You have %(count)s chips at this table, apart from your balance.",
        stack / CHIP,
        blanks,
      ),
    );
  }
  if (table) return noteOnMoving(chips, table);
  if (chips === null) return [];
  return withNodes({ count: element("b", "", formatChips(chips)) }, (blanks) =>
    ngettext("You have %(count)s chip", "You have %(count)s chips", chips / CHIP, blanks),
  );
}

/** @type {(chips: number | null, table: {name: string, url: string}) => (Node | string)[]} */
function noteOnMoving(chips, { name, url }) {
  const link = Object.assign(element("a", "", isolateRightToLeft(name)), { href: url });
  return withNodes({ table: link }, (blanks) =>
    chips === null
      ? gettext("Your chips are at %(table)s. Moving gives up that seat.", blanks)
      : ngettext(
          "Your %(count)s chip is at %(table)s. Moving gives up that seat.",
          "Your %(count)s chips are at %(table)s. Moving gives up that seat.",
          chips / CHIP,
          blanks,
        ),
  );
}
