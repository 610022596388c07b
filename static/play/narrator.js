/** Tells the game to a screen reader as it is shown: each card, turn and result. */

import { formatChips } from "../js/chips.js";
import { element } from "../js/dom.js";
import { gettext, oneOf } from "../js/language.js";
import { tell } from "./commentary.js";
import { ACTION_NAMES, holding, offer, spotName } from "./words.js";

/** @import {Session} from "./session.js" */
/** @import {View} from "./types.js" */

const LINES_KEPT = 40;

/**
 * @param {HTMLElement} log a polite live region
 * @param {Session} session
 * @returns {(text: string) => void} says something more
 */
export function setUpNarrator(log, session) {
  function announce(/** @type {string | undefined} */ text) {
    if (!text) return;
    log.append(element("p", "", text));
    if (log.childElementCount > LINES_KEPT) log.firstElementChild.remove();
  }

  let asked = "";
  session.on("event", (event, view, hurried) => hurried || announce(tell(event, view, session)));
  session.on("view", (/** @type {View} */ view) => {
    const question = questionFor(session);
    const key =
      question && `${view.round} ${view.decision} ${session.actions.length && session.seat.seat}`;
    if (key !== asked) announce(question);
    asked = key;
  });
  return announce;
}

/** What the table wants of this player, in full, as it may follow a reconnect. */
function questionFor(/** @type {Session} */ { view, seat, spots, actions, mayBet }) {
  if (!seat || (view.phase === "betting" && !mayBet)) return "";
  if (seat.can_refill) return gettext("You have too few chips to bet. A refill is free.");
  if (view.phase === "betting") {
    return gettext("Place your bet. You have %(amount)s.", { amount: formatChips(seat.stack) });
  }
  if (!actions.length) return "";
  const index = view.turn?.hand ?? 0;
  const hand = holding(seat.hands[index]);
  const cards = view.dealer.soft
    ? // Translators: "hand" is a total, such as "16" or "Soft 17". The ace is the dealer's.
      gettext("You have %(hand)s against an ace.", { hand })
    : gettext("You have %(hand)s against %(upcard)s.", { hand, upcard: view.dealer.total });
  const spot = spots.length > 1 ? [`${spotName(seat, spots)}.`] : [];
  if (actions.includes("decline")) return [...spot, cards, offer(seat)].join(" ");
  const count = seat.hands.length;
  const turn =
    count > 1
      ? gettext("Your turn. Hand %(number)s of %(count)s.", { number: index + 1, count })
      : gettext("Your turn.");
  const names = oneOf(actions.map((action) => ACTION_NAMES[action]));
  // Translators: Asks which button to press: "Hit, Stand or Double?"
  return [...spot, turn, cards, gettext("%(actions)s?", { actions: names })].join(" ");
}
