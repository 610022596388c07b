/** Totals and results in plain words. The server words the rules. */

import { CHIP, formatChips } from "../js/chips.js";

/** @import {Hand, HandResult, RoundResult, Rules, Seat, Wording} from "./types.js" */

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

/** "Soft 17", "Blackjack", "Bust 24", "Charlie 14". @param {Hand} hand */
export function total({ total, soft, natural, bust, status }) {
  if (soft && total === 11) return "Ace";
  if (natural) return "Blackjack";
  if (bust) return `Bust ${total}`;
  if (status === "charlie") return `Charlie ${total}`;
  return soft && total < 21 ? `Soft ${total}` : String(total);
}

/** The total of a hand that is still to be played, where it matters that a 21 is soft. */
export const holding = (/** @type {Hand} */ hand) =>
  hand.soft && !hand.natural ? `Soft ${hand.total}` : total(hand);

/** The question that a seat is asked straight after the deal. @param {Seat} seat */
export function offer({ actions, even_money: evenMoney }) {
  if (!actions.includes("insure")) return "Surrender or play on?";
  if (actions.includes("surrender")) return "Insure, surrender or play on?";
  return evenMoney ? "Take even money?" : "Insurance?";
}

/** For a stack that cannot cover the smallest bet. @type {(stack: number, rules: Rules) => string} */
export const shortOfChips = (stack, { min_bet }) =>
  stack
    ? `You have ${formatChips(stack)}, and the smallest bet is ${formatChips(min_bet * CHIP)}`
    : "You are out of chips";

/** How the dealer's hand ended. @param {Pick<RoundResult, "dealer" | "dealer_total">} result */
export function dealerEnding({ dealer, dealer_total: total }) {
  if (total > 21) return "Dealer busts";
  return total === 21 && dealer.length === 2 ? "Dealer has blackjack" : `Dealer ${total}`;
}

/** "Won 50", "Lost 25", "Push". @param {number} net */
export function verdict(net, even = "Push") {
  return net ? `${net > 0 ? "Won" : "Lost"} ${formatChips(Math.abs(net))}` : even;
}

/** A stake can come back without a tie, as in a void round. */
export const handVerdict = (/** @type {HandResult} */ { net, outcome }) =>
  verdict(net, outcome === "push" ? "Push" : "Returned");

/** The class that colours an amount won or lost. */
export const tone = (/** @type {number} */ net) => (net > 0 ? "won" : net < 0 ? "lost" : "even");

/** "mixed_pair" is "Mixed pair". */
export const phrase = (/** @type {string} */ name) =>
  name[0].toUpperCase() + name.slice(1).replaceAll("_", " ");
