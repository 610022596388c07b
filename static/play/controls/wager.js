/** A bet as it is put together, chip by chip, within the table's limits and the stack. */

import { CHIP } from "../../js/chips.js";
import { MAIN } from "../felt/bets.js";

/** @import {Bet, Rules} from "../types.js" */

/**
 * The table's limits and side bets, and all that the player can stake.
 * @typedef {{rules: Rules, sideBets: string[], chips: number}} Limits
 */

const DENOMINATIONS = [1, 5, 25, 100, 500, 1000, 5000, 25000, 100000];
const RACK_SIZE = 5;

export const NO_BET = Object.freeze({ amount: 0, side_bets: {} });

/** @param {Bet | null} bet */
export const totalOf = (bet) =>
  bet ? Object.values(bet.side_bets).reduce((sum, stake) => sum + stake, bet.amount) : 0;

/** The chips that suit a table's limits. @param {Rules} rules */
export function rackFor(rules) {
  const usable = DENOMINATIONS.filter((chip) => chip <= rules.max_bet);
  const belowMinimum = usable.findLastIndex((chip) => chip <= rules.min_bet) - 1;
  const first = Math.max(Math.min(belowMinimum, usable.length - RACK_SIZE), 0);
  return usable.slice(first, first + RACK_SIZE);
}

const wholeChips = (/** @type {number} */ amount) => amount - (amount % CHIP);

/** The table's own limit on a side bet. @param {Rules} rules */
export const largestSideBet = (rules) => (rules.max_side_bet || Number.POSITIVE_INFINITY) * CHIP;

/** How much more a spot can take. @type {(bet: Bet, spot: string, limits: Limits) => number} */
export function roomOn(bet, spot, { rules, chips }) {
  const underLimit =
    spot === MAIN
      ? rules.max_bet * CHIP - bet.amount
      : Math.min(bet.amount, largestSideBet(rules)) - (bet.side_bets[spot] ?? 0);
  return Math.max(Math.min(underLimit, wholeChips(chips - totalOf(bet))), 0);
}

/** Adds as much as fits. @type {(bet: Bet, spot: string, amount: number, limits: Limits) => Bet} */
export function add(bet, spot, amount, limits) {
  const added = Math.min(amount, roomOn(bet, spot, limits));
  if (!added) return bet;
  if (spot === MAIN) return { ...bet, amount: bet.amount + added };
  return { ...bet, side_bets: { ...bet.side_bets, [spot]: (bet.side_bets[spot] ?? 0) + added } };
}

/** Twice the bet, side bets too, or as near as fits. @type {(bet: Bet, limits: Limits) => Bet} */
export const twice = (bet, limits) =>
  Object.entries({ [MAIN]: bet.amount, ...bet.side_bets }).reduce(
    (sum, [spot, stake]) => add(sum, spot, stake, limits),
    bet,
  );

/** Every chip on the main bet, up to the table's maximum. @type {(bet: Bet, limits: Limits) => Bet} */
export const allIn = (bet, limits) => add(bet, MAIN, limits.chips, limits);

/** The nearest to an earlier bet that can be placed now. @type {(bet: ?Bet, limits: Limits) => Bet} */
export function repeat(bet, limits) {
  const main = Math.max(bet?.amount ?? 0, limits.rules.min_bet * CHIP);
  return Object.entries(bet?.side_bets ?? {})
    .filter(([name]) => limits.sideBets.includes(name))
    .reduce((sum, [name, stake]) => add(sum, name, stake, limits), add(NO_BET, MAIN, main, limits));
}

/** The bet that a round opens on: the last, unless one tap on Ready would then stake everything.
 * @type {(last: ?Bet, limits: Limits) => Bet} */
export const opening = (last, limits) => repeat(totalOf(last) < limits.chips ? last : null, limits);
