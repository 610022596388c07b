/** Keeps "How to play" true to the rules in force. */

import { element, parts, redraw } from "../../js/dom.js";
import { gettext } from "../../js/language.js";
import { drawPayTable, payTableOf } from "../felt/print.js";

/** @import {Session} from "../session.js" */
/** @import {View} from "../types.js" */

/**
 * @param {HTMLDialogElement} dialog
 * @param {Session} session
 */
export function setUpHelp(dialog, session) {
  const { rules: list, pays } = parts(dialog);
  const { games } = session.felt;
  session.on("view", (/** @type {View} */ { wording, options, rules, can_bet_behind: behind }) => {
    const { headline, limits, details, clocks, side_bets: sideBets, topics } = wording;
    // Translators: the table has no time limits.
    const times = options.clocks ? clocks : [gettext("No clocks")];
    const phrases = [...headline, limits, ...details, ...times];
    redraw(list, phrases, () => phrases.map((text) => element("li", "", text)));
    const explained = (/** @type {string} */ name) => {
      const table = drawPayTable(payTableOf(name, games, rules));
      return element("div", "", table, element("p", "soft", games[name].about));
    };
    redraw(pays, [sideBets, rules.side_pays], () => sideBets.map(explained));
    const shown = [
      ...topics,
      options.clocks && "clocks",
      rules.max_spots > 1 && "spots",
      behind && "bet_behind",
    ];
    for (const passage of dialog.querySelectorAll("[data-when]")) {
      passage.hidden = !shown.includes(passage.dataset.when);
    }
    for (const passage of dialog.querySelectorAll("[data-unless]")) {
      passage.hidden = shown.includes(passage.dataset.unless);
    }
  });
}
