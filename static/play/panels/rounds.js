/** The last rounds, each linked to its replay. A round is listed only once it has been shown. */

import { cardElement } from "../../js/cards.js";
import { formatChips } from "../../js/chips.js";
import { element, redraw } from "../../js/dom.js";
import { gettext } from "../../js/language.js";
import { dealerEnding, tone, verdict } from "../words.js";

/** @import {Session} from "../session.js" */
/** @import {RoundResult, View} from "../types.js" */

const ROUNDS_KEPT = 10;
const CARDS_SHOWN = 8;

/**
 * @param {HTMLElement} list
 * @param {Session} session
 */
export function setUpRounds(list, session) {
  /** @type {Map<number, RoundResult>} */
  const known = new Map();
  session.on("message", ({ rounds = [], view }) => {
    for (const result of [...rounds, view?.last]) if (result) known.set(result.round, result);
  });
  session.on("view", (/** @type {View} */ view) => {
    const over = [...known.keys()].filter((round) => round < view.round).sort((a, b) => b - a);
    for (const round of over.splice(ROUNDS_KEPT)) known.delete(round);
    redraw(list, over, () => over.map((round, index) => row(known.get(round), !index, session)));
  });
}

/** @type {(result: RoundResult, newest: boolean, session: Session) => HTMLElement} */
function row(result, newest, { player, slug }) {
  const mine = result.seats.find((seat) => seat.player === player);
  const dealer = dealerEnding(result);
  const hand = mine?.hands.length === 1 ? mine.hands[0] : { why: dealer, cards: result.dealer };
  const minis = hand.cards.slice(0, CARDS_SHOWN).map((card) => cardElement(card, { mini: true }));
  const cards = element("span", "round__cards", ...minis);
  // The words beside them say enough, and the felt's cards stay the only ones announced.
  cards.setAttribute("aria-hidden", "true");
  const rest = mine ? mine.net - mine.hands.reduce((sum, { net }) => sum + net, 0) : 0;
  const net = formatChips(rest, { signed: true });
  // Translators: What insurance and side bets won or lost.
  const why = rest ? [hand.why, gettext("Other bets %(net)s", { net })].join(" · ") : hand.why;
  const name = newest ? gettext("Last round") : gettext("Round %(round)s", { round: result.round });
  // Translators: Neither won nor lost.
  const outcome = mine ? verdict(mine.net, gettext("Even")) : "";
  const link = element(
    "a",
    "round",
    element("b", "round__name", name),
    element("b", `round__net ${tone(mine?.net ?? 0)}`, outcome),
    // Translators: The round was cancelled, and every stake returned.
    element("span", "round__why", result.void ? gettext("Void") : why),
    cards,
  );
  Object.assign(link, { href: `/tables/${slug}/rounds/${result.round}/`, target: "_blank" });
  return element("li", "", link);
}
