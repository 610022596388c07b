/** The last rounds, each linked to its replay. A round is listed only once it has been shown. */

import { cardElement } from "../../js/cards.js";
import { formatChips } from "../../js/chips.js";
import { element, redraw } from "../../js/dom.js";
import { gettext } from "../../js/language.js";
import { backerOf, netOf } from "../stakes.js";
import { dealerEnding, tone, verdict } from "../words.js";

/** @import {Session} from "../session.js" */
/** @import {Backer, RoundResult, View} from "../types.js" */

const ROUNDS_KEPT = 10;
const CARDS_SHOWN = 8;

/**
 * @param {HTMLElement} list
 * @param {Session} session
 */
export function setUpRounds(list, session) {
  /** @type {Map<number, RoundResult>} */
  const known = new Map();
  /** This visitor's bets behind, by round. @type {Map<number, Backer["last"]>} */
  const backed = new Map();
  session.on("message", ({ rounds = [], view }) => {
    const last = backerOf(view, session.player)?.last;
    if (last) backed.set(last.round, last);
    for (const result of [...rounds, view?.last]) if (result) known.set(result.round, result);
  });
  session.on("view", (/** @type {View} */ view) => {
    const over = [...known.keys()].filter((round) => round < view.round).sort((a, b) => b - a);
    for (const round of over.splice(ROUNDS_KEPT)) {
      known.delete(round);
      backed.delete(round);
    }
    redraw(list, over, () =>
      over.map((round, index) => row(known.get(round), backed.get(round), !index, session)),
    );
  });
}

/** @type {(result: RoundResult, behind: Backer["last"], newest: boolean, session: Session) => HTMLElement} */
function row(result, behind, newest, { player, slug }) {
  const spots = result.seats.filter((seat) =>
    behind ? seat.seat === behind.seat : seat.player === player,
  );
  const hands = spots.flatMap((spot) => spot.hands);
  const won = behind?.net ?? netOf(spots);
  const dealer = dealerEnding(result);
  const hand = hands.length === 1 ? hands[0] : { why: dealer, cards: result.dealer };
  const minis = hand.cards.slice(0, CARDS_SHOWN).map((card) => cardElement(card, { mini: true }));
  const cards = element("span", "round__cards", ...minis);
  // The words beside them say enough, and the felt's cards stay the only ones announced.
  cards.setAttribute("aria-hidden", "true");
  const rest = behind ? 0 : won - netOf(hands);
  const net = formatChips(rest, { signed: true });
  // Translators: What insurance and side bets won or lost.
  const why = rest ? [hand.why, gettext("Other bets %(net)s", { net })].join(" · ") : hand.why;
  const name = newest ? gettext("Last round") : gettext("Round %(round)s", { round: result.round });
  // Translators: Neither won nor lost.
  const outcome = spots.length ? verdict(won, gettext("Even")) : "";
  const link = element(
    "a",
    "round",
    element("b", "round__name", name),
    element("b", `round__net ${tone(won)}`, outcome),
    // Translators: The round was cancelled, and every stake returned.
    element("span", "round__why", result.void ? gettext("Void") : why),
    cards,
  );
  Object.assign(link, { href: `/tables/${slug}/rounds/${result.round}/`, target: "_blank" });
  return element("li", "", link);
}
