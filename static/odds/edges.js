/** The house edge and the side bets' edges in "How to play", kept true to the rules in force. */

import { element } from "../js/dom.js";
import { formatNumber, gettext } from "../js/language.js";
import { ask } from "./ask.js";

/** @import {Session} from "../play/session.js" */

const percent = (/** @type {number} */ pct) => formatNumber(pct / 100, { places: 2, share: true });

/**
 * @param {HTMLElement} passage
 * @param {Session} session
 */
export function setUpEdges(passage, session) {
  const dialog = passage.closest("dialog");
  let shownFor = "";

  async function update() {
    const { view, slug, felt } = session;
    const rules = JSON.stringify(view?.rules);
    if (!view || !dialog.open || rules === shownFor) return;
    passage.hidden = true;
    // The room answers for the saved rules, which are ahead of the table while a change waits.
    shownFor = view.next_rules ? "" : rules;
    const odds = await ask(`/tables/${slug}/odds/`, () => shownFor === rules);
    if (!odds || shownFor !== rules) return;
    const lines = [
      gettext("Blackjack: %(edge)s, with perfect play", { edge: percent(odds.house_edge_pct) }),
      ...Object.entries(odds.side_bet_edges_pct).map(([name, edge]) =>
        // Translators: A side bet and its house edge, such as "Perfect Pairs: 4.10%".
        gettext("%(game)s: %(edge)s", { game: felt.games[name].title, edge: percent(edge) }),
      ),
    ];
    passage.querySelector("ul").replaceChildren(...lines.map((line) => element("li", "", line)));
    passage.hidden = false;
  }

  dialog.addEventListener("focusin", update);
  session.on("view", update);
}
