/** Keeps "How to play" true to the rules in force. */

import { element, parts, redraw } from "../../js/dom.js";
import { payTable } from "../felt/print.js";
import { details, headline, limits, offered } from "../words.js";

/** @import {Session} from "../session.js" */
/** @import {View} from "../types.js" */

/**
 * @param {HTMLDialogElement} dialog
 * @param {Session} session
 */
export function setUpHelp(dialog, session) {
  const { rules: list, pays } = parts(dialog);
  const { games } = session.felt;
  session.on("view", (/** @type {View} */ { rules, options }) => {
    const sideBets = offered(rules, games);
    const clock = options.clocks
      ? [`${rules.bet_seconds} seconds to bet`, `${rules.decision_seconds} seconds to decide`]
      : ["No clocks"];
    const phrases = [...headline(rules), limits(rules), ...details(rules), ...clock];
    redraw(list, phrases, () => phrases.map((text) => element("li", "", text)));
    redraw(pays, sideBets, () => sideBets.map((name) => payTable(games[name])));
    const applies = {
      ...rules,
      split: rules.max_hands > 1,
      surrender: rules.surrender !== "none",
      no_hole_card: rules.hole_card === "none",
      side_bets: sideBets.length > 0,
      clocks: options.clocks,
    };
    for (const passage of dialog.querySelectorAll("[data-when]")) {
      passage.hidden = !applies[passage.dataset.when];
    }
  });
}
