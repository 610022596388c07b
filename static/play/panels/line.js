/** Who is in line for a seat, beside the chat. */

import { element, parts, redraw } from "../../js/dom.js";
import { emblemOf } from "../../js/emblems.js";
import { gettext, withNodes } from "../../js/language.js";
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
        const emblem = emblemOf(waiter.player);
        const isMine = waiter.player === session.player;
        if (!isMine && !waiter.away) return element("li", "", emblem, ...name);
        const noted = withNodes({ name: element("span", "", ...name) }, (blanks) =>
          // Translators: "away" means that their page is not connected.
          isMine ? gettext("%(name)s (you)", blanks) : gettext("%(name)s (away)", blanks),
        );
        return element("li", "", emblem, ...noted);
      }),
    );
  });
}
