/** The house edge and the side bets' edges in "How to play", kept true to the rules in force. */

import { ask, percent } from "../odds/ask.js";
import { element } from "../table/dom.js";

/** @import {Session} from "../table/session.js" */
/** @import {View} from "../table/types.js" */

/**
 * @param {HTMLElement} passage
 * @param {Session} session
 */
export function setUpEdges(passage, session) {
  let shownFor = "";
  session.on("view", async (/** @type {View} */ view) => {
    const rules = JSON.stringify(view.rules);
    // The room answers for the saved rules, which are ahead of the table while a change waits.
    if (rules === shownFor || view.next_rules) return;
    shownFor = rules;
    passage.hidden = true;
    const odds = await ask(`/tables/${session.slug}/odds/`, () => shownFor === rules);
    if (!odds || shownFor !== rules) return;
    const lines = [
      `Blackjack: ${percent(odds.house_edge_pct)}, with perfect play`,
      ...Object.entries(odds.side_bet_edges_pct).map(
        ([name, edge]) => `${session.felt.games[name].title}: ${percent(edge)}`,
      ),
    ];
    passage.querySelector("ul").replaceChildren(...lines.map((line) => element("li", "", line)));
    passage.hidden = false;
  });
}
