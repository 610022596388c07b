/** Totals and results in plain words. The server words the rules. */

import { formatChips } from "../js/chips.js";
import { gettext } from "../js/language.js";
import { nameIn } from "./names.js";

/** @import {Hand, HandResult, RoundResult, Rules, Seat, View, Wording} from "./types.js" */

const phrasesIn = (/** @type {Wording} */ { headline, limits, details, clocks, others }) => [
  ...headline,
  limits,
  ...details,
  ...others,
  ...clocks,
];

/** What is new in `after`. @type {(before: Wording, after: Wording) => string[]} */
export const changes = (before, after) =>
  phrasesIn(after).filter((phrase) => !phrasesIn(before).includes(phrase));

/**
 * "Soft 17", "Blackjack", "Bust 24", "Charlie 14".
 * @param {Hand} hand
 * @param {string | number} [shown] what to write for the number
 */
export function total({ total, soft, natural, bust, status }, shown = total) {
  if (soft && total === 11) return gettext("Ace");
  if (natural) return gettext("Blackjack");
  // Translators: A hand's total when it is over 21. It must fit a small label.
  if (bust) return gettext("Bust %(total)s", { total: shown });
  // Translators: The total of a hand that wins by its number of cards (the Charlie rule).
  if (status === "charlie") return gettext("Charlie %(total)s", { total: shown });
  // Translators: A hand's total with an ace counted as 11. It must fit a small label.
  return soft && total < 21 ? gettext("Soft %(total)s", { total: shown }) : String(total);
}

/** The total of a hand that is still to be played, where it matters that a 21 is soft. */
export const holding = (/** @type {Hand} */ hand) =>
  hand.soft && !hand.natural ? gettext("Soft %(total)s", { total: hand.total }) : total(hand);

/** The question that a seat is asked straight after the deal. @param {Seat} seat */
export function offer({ actions, even_money: evenMoney }) {
  if (!actions.includes("insure")) return gettext("Surrender or play on?");
  if (actions.includes("surrender")) return gettext("Insure, surrender or play on?");
  // Translators: Even money is a sure 1 to 1 for a blackjack when the dealer shows an ace.
  return evenMoney ? gettext("Take even money?") : gettext("Insurance?");
}

/** For a stack that cannot cover the smallest bet. @type {(stack: number, rules: Rules) => string} */
export function shortOfChips(stack, { min_bet: smallest }) {
  if (!stack) return gettext("You are out of chips");
  const amount = formatChips(stack);
  return gettext("You have %(amount)s, and the smallest bet is %(smallest)s", { amount, smallest });
}

/** How the dealer's hand ended. @param {Pick<RoundResult, "dealer" | "dealer_total">} result */
export function dealerEnding({ dealer, dealer_total: total }) {
  if (total > 21) return gettext("Dealer busts");
  if (total === 21 && dealer.length === 2) return gettext("Dealer has blackjack");
  // Translators: The total that the dealer's hand ended on.
  return gettext("Dealer %(total)s", { total });
}

// Translators: A tie with the dealer, so the bet comes back. It must fit a small label.
const PUSH = gettext("Push");
// Translators: The bet came back because the round was void. It must fit a small label.
const RETURNED = gettext("Returned");

/** "Won 50", "Lost 25", "Push". @param {number} net */
export function verdict(net, even = PUSH) {
  const amount = formatChips(Math.abs(net));
  // Translators: A hand's result in chips, for any player. It must fit a small label.
  if (net > 0) return gettext("Won %(amount)s", { amount });
  // Translators: A hand's result in chips, for any player. It must fit a small label.
  return net ? gettext("Lost %(amount)s", { amount }) : even;
}

/** A stake can come back without a tie, as in a void round. */
export const handVerdict = (/** @type {HandResult} */ { net, outcome }) =>
  verdict(net, outcome === "push" ? PUSH : RETURNED);

/** Which of a player's spots it is, or "" if they have one. @type {(seat: Seat, spots: Seat[]) => string} */
export function spotName({ seat }, spots) {
  if (spots.length < 2) return "";
  const number = spots.findIndex((each) => each.seat === seat) + 1;
  // Translators: A spot is one of the seats of a player who plays several hands. Keep it short.
  return gettext("Spot %(number)s of %(count)s", { number, count: spots.length });
}

/** "25 behind Ann". @type {(stake: {seat: number, amount: number}, view: View) => string} */
export function stakeWords({ seat, amount }, { seats }) {
  const backed = seats.find((each) => each.seat === seat);
  if (!backed) return formatChips(amount);
  const values = { amount: formatChips(amount), name: nameIn(backed, seats) };
  // Translators: A bet on another player's hand: "25 behind Ann".
  return gettext("%(amount)s behind %(name)s", values);
}

export const placeWords = (/** @type {number} */ place) =>
  place === 1
    ? gettext("You are next in line")
    : gettext("You are number %(place)s in line", { place });

/** For a narrow plate, and in full. @returns {[string, string]} */
export function sittingWords(/** @type {number} */ net) {
  const values = { amount: formatChips(Math.abs(net)) };
  if (net > 0) {
    // Translators: Chips won since sitting down. Keep it short.
    return [gettext("Up %(amount)s", values), gettext("Up %(amount)s this sitting", values)];
  }
  if (net < 0) {
    // Translators: Chips lost since sitting down. Keep it short.
    return [gettext("Down %(amount)s", values), gettext("Down %(amount)s this sitting", values)];
  }
  return [gettext("Even"), gettext("Even this sitting")];
}

/** The class that colours an amount won or lost. */
export const tone = (/** @type {number} */ net) => (net > 0 ? "won" : net < 0 ? "lost" : "even");

/** Each as its button names it. @type {Record<string, string>} */
export const ACTION_NAMES = {
  hit: gettext("Hit"),
  stand: gettext("Stand"),
  double: gettext("Double"),
  split: gettext("Split"),
  surrender: gettext("Surrender"),
  insure: gettext("Insure"),
  decline: gettext("No insurance"),
};
