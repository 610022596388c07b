/** The chips of a player who has no seat here, and the table that holds them if another does. */

import { formatChips } from "../../js/chips.js";
import { element, parts, redraw } from "../../js/dom.js";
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
    let wasSeated = false;
    session.on("change", () => {
      if (session.seat) this.#visitor = null;
      else if (wasSeated) this.update();
      wasSeated = Boolean(session.seat);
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
    if (this.#session.seat) return;
    this.#visitor = (await fetchVisitor()) ?? this.#visitor;
    this.#session.refresh();
  }

  #draw() {
    const { chips = null, stack = null, seated_at: table } = this.#visitor ?? {};
    const amount = chips === null ? "chips" : `${formatChips(chips)} chips`;
    redraw(this.#note, this.#visitor, () => {
      if (stack !== null) {
        const own = element("b", "", `${formatChips(stack)} chips`);
        return ["You have ", own, " at this table, apart from your balance."];
      }
      if (!table) return chips === null ? [] : ["You have ", element("b", "", amount)];
      const link = element("a", "", isolateRightToLeft(table.name));
      link.href = table.url;
      return [`Your ${amount} are at `, link, ". Moving gives up that seat."];
    });
  }
}
