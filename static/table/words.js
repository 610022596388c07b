/** Rules, totals and results in plain words. The rules read as they do in the lobby. */

import { formatChips } from "../js/chips.js";

/** @import {Hand, Rules, SideGames} from "./types.js" */

const DOUBLES = { any: "any two cards", "9-11": "9 to 11", "10-11": "10 or 11" };

/** @param {Rules} rules */
export const headline = (rules) => [
  `Blackjack pays ${rules.blackjack_pays.replace(":", " to ")}`,
  `Dealer ${rules.dealer_rule === "H17" ? "hits" : "stands on"} soft 17`,
];

/** @param {Rules} rules */
export const details = (rules) => [
  rules.decks === 1 ? "Single deck" : `${rules.decks} decks`,
  rules.hole_card === "none" ? "No hole card" : "Dealer peeks for blackjack",
  `Double on ${DOUBLES[rules.double_on]}`,
  ...splitting(rules),
  rules.surrender === "late" ? "Late surrender" : "No surrender",
  rules.insurance ? "Insurance pays 2 to 1" : "No insurance",
];

function splitting(/** @type {Rules} */ rules) {
  if (rules.max_hands === 1) return ["No splitting"];
  return [
    rules.max_hands === 2 ? "Split once" : `Split to ${rules.max_hands} hands`,
    rules.double_after_split ? "Double after split" : "No double after split",
    ...(rules.resplit_aces && rules.max_hands > 2 ? ["Resplit aces"] : []),
    ...(rules.hit_split_aces ? ["Hit split aces"] : []),
  ];
}

/** @param {Rules} rules */
export const limits = (rules) =>
  `Bets ${rules.min_bet.toLocaleString("en-US")} to ${rules.max_bet.toLocaleString("en-US")}`;

/** The side bets on offer. @type {(rules: Rules, games: SideGames) => string[]} */
export const offered = (rules, games) => Object.keys(games).filter((name) => rules[name]);

/** What is new in `after`. @type {(before: Rules, after: Rules, games: SideGames) => string[]} */
export function changes(before, after, games) {
  const phrases = (/** @type {Rules} */ rules) => [
    ...headline(rules),
    limits(rules),
    ...details(rules),
    ...(rules.resplit_aces ? [] : ["No resplitting aces"]),
    ...(rules.hit_split_aces ? [] : ["One card on split aces"]),
    ...Object.keys(games).map((name) => `${rules[name] ? "" : "No "}${games[name].title} side bet`),
    `Cut card at ${Math.round(rules.penetration * 100)}%`,
    rules.seat_count === 1 ? "1 seat" : `${rules.seat_count} seats`,
    `${rules.bet_seconds} seconds to bet`,
    `${rules.decision_seconds} seconds to decide`,
  ];
  const old = phrases(before);
  return phrases(after).filter((phrase) => !old.includes(phrase));
}

/** "Soft 17", "Blackjack", "Bust 24". @param {Hand} hand */
export function total({ total, soft, natural }) {
  if (soft && total === 11) return "Ace";
  if (natural) return "Blackjack";
  if (total > 21) return `Bust ${total}`;
  return soft && total < 21 ? `Soft ${total}` : String(total);
}

/** "Won 50", "Lost 25", "Push". @param {number} net */
export function verdict(net, even = "Push") {
  return net ? `${net > 0 ? "Won" : "Lost"} ${formatChips(Math.abs(net))}` : even;
}

/** The class that colours an amount won or lost. */
export const tone = (/** @type {number} */ net) => (net > 0 ? "won" : net < 0 ? "lost" : "even");

/** "mixed_pair" is "Mixed pair". */
export const phrase = (/** @type {string} */ name) =>
  name[0].toUpperCase() + name.slice(1).replaceAll("_", " ");
