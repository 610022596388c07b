/** Tells the game to a screen reader as it is shown: each card, turn and result. */

import { cardName } from "../js/cards.js";
import { formatChips } from "../js/chips.js";
import { element } from "../js/dom.js";
import { netWords, upcardWords } from "./controls/status.js";
import { seatAt } from "./felt/advance.js";
import { handName } from "./felt/seat.js";
import { nameIn } from "./names.js";
import { handVerdict, holding, offer, phrase, total, verdict } from "./words.js";

/** @import {Session} from "./session.js" */
/** @import {Hand, TableEvent, View} from "./types.js" */

const LINES_KEPT = 40;
const FORCED = { clock: ", out of time", leaving: ", on leaving" };
const DID = {
  hit: "hit",
  stand: "stood",
  double: "doubled",
  split: "split",
  surrender: "surrendered",
  insure: "took insurance",
  decline: "declined insurance",
};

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
    const key = question && `${view.round} ${view.decision}`;
    if (key !== asked) announce(question);
    asked = key;
  });
  return announce;
}

/** What the table wants of this player, in full, as it may follow a reconnect. */
function questionFor(/** @type {Session} */ { view, seat, actions, mayBet }) {
  if (!seat || (view.phase === "betting" && !mayBet)) return "";
  if (seat.can_refill) return "You have too few chips to bet. A refill is free.";
  if (view.phase === "betting") return `Place your bet. You have ${formatChips(seat.stack)}.`;
  if (!actions.length) return "";
  const index = view.turn?.hand ?? 0;
  const cards = `You have ${holding(seat.hands[index])} against ${upcardWords(view)}.`;
  if (actions.includes("decline")) return `${cards} ${offer(seat)}`;
  const which = seat.hands.length > 1 ? ` ${handName(index, seat.hands.length)}.` : "";
  return `Your turn.${which} ${cards} ${phrase(actions.join(", "))}?`;
}

/** @type {(event: TableEvent, view: View, session: Session) => string | undefined} */
export function tell(event, view, { player, felt }) {
  const seat = seatAt(view, event.seat);
  const mine = (event.player ?? seat?.player) === player;
  const person = event.name ? event : seat;
  const who = mine ? "You" : person ? nameIn(person, view.seats) : "Dealer";
  switch (event.type) {
    case "sat":
      return `${who} took seat ${event.seat}.`;
    case "left":
      return `${who} left the table.`;
    case "bet_changed":
      return event.bet
        ? `${who} bet ${formatChips(event.bet.amount)}.`
        : `${who} took the bet back.`;
    case "shuffled":
      return "The shoe is shuffled.";
    case "dealt":
    case "hole_shown":
      return `${who}: ${cardName(event.card)}${event.card ? runningTotal(event.shows) : ""}.`;
    case "side_bet_decided": {
      const { side_bet: name, hand, net } = event.result;
      return `${who}: ${felt.games[name].title}, ${phrase(hand)}. ${verdict(net)}.`;
    }
    case "peeked":
      return event.natural ? undefined : "The dealer does not have blackjack.";
    case "turn_started":
      return mine ? undefined : `${who} to play.`;
    case "acted":
      return `${who} ${did(event.action, view)}${FORCED[event.by] ?? ""}.`;
    case "settled": {
      const { hands, net, insurance, insurance_net: insuranceNet } = event.result;
      if (!mine) return `${who}: ${verdict(net)}.`;
      const lines = hands.map((hand) => `${handVerdict(hand)}: ${hand.why}.`);
      if (insurance) lines.push(`Insurance: ${verdict(insuranceNet)}.`);
      const whole = lines.length > 1 || net !== hands[0].net ? `${netWords(net)} in all. ` : "";
      return `${lines.join(" ")} ${whole}You have ${formatChips(event.stack)}.`;
    }
  }
}

/** Where surrender is offered before the peek, declining is not only about insurance. */
const did = (/** @type {string} */ action, /** @type {View} */ { wording }) =>
  action === "decline" && wording.topics.includes("surrender_before_peek")
    ? "played on"
    : DID[action];

const runningTotal = (/** @type {Hand} */ hand) =>
  hand.cards.length > 1 ? `, ${total(hand)}` : "";
