/** Who is in line for a seat, beside the chat. */

import { element, parts, redraw } from "../../js/dom.js";
import { nameParts, numberOf } from "../names.js";

/** @import {Session} from "../session.js" */

/**
 * @param {HTMLElement} page
 * @param {Session} session
 */
export function setUpLine(page, session) {
  const { line: section, waiters } = parts(page);
  session.on("view", ({ line = [], seats }) => {
    section.hidden = !line.length;
    redraw(waiters, [line, seats.map(({ name }) => name)], () =>
      line.map((waiter) => {
        const name = nameParts(waiter.name, numberOf(waiter, [...line, ...seats]));
        const note = waiter.player === session.player ? " (you)" : waiter.away ? " (away)" : "";
        return element("li", "", ...name, note);
      }),
    );
  });
}
