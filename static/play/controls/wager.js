/** A bet as it is put together, chip by chip, within the table's limits and the stack. */

import { CHIP } from "../../js/chips.js";
import { MAIN } from "../felt/bets.js";

/** @import {Bet, Rules} from "../types.js" */

/**
 * The table's limits and side bets, and all that the player can stake.
 * @typedef {{rules: Rules, sideBets: string[], chips: number}} Limits
 */
/** @typedef {Record<number, Bet>} Bets one for each of a player's spots, by seat */

const DENOMINATIONS = [1, 5, 25, 100, 500, 1000, 5000, 25000, 100000];
const RACK_SIZE = 5;
const ROUND_STAKES = [1, 10, 100, 1000, 10_000].flatMap((ten) => [5 * ten, 10 * ten, 25 * ten]);

export const NO_BET = Object.freeze({ amount: 0, side_bets: {} });

/** @param {Bet | null} bet */
export const totalOf = (bet) =>
  bet ? Object.values(bet.side_bets).reduce((sum, stake) => sum + stake, bet.amount) : 0;

export const totalOfAll = (/** @type {(Bet | null)[]} */ bets) =>
  bets.reduce((sum, bet) => sum + totalOf(bet), 0);

/** The chips that suit a table's limits. @param {Rules} rules */
export function rackFor(rules) {
  const usable = DENOMINATIONS.filter((chip) => chip <= rules.max_bet);
  const belowMinimum = usable.findLastIndex((chip) => chip <= rules.min_bet) - 1;
  const first = Math.max(Math.min(belowMinimum, usable.length - RACK_SIZE), 0);
  return usable.slice(first, first + RACK_SIZE);
}

/** What a backer can stake with one tap: the limits, and round amounts between. @param {Rules} rules */
export function stakesFor({ min_bet: least, max_bet: most }) {
  const between = ROUND_STAKES.filter((stake) => least < stake && stake < most);
  return [...new Set([least, ...between.slice(0, RACK_SIZE - 1), most])];
}

const wholeChips = (/** @type {number} */ amount) => amount - (amount % CHIP);

/** The table's own limit on a side bet. @param {Rules} rules */
export const largestSideBet = (rules) => (rules.max_side_bet || Number.POSITIVE_INFINITY) * CHIP;

/** How much more a circle can take. @type {(bet: Bet, circle: string, limits: Limits) => number} */
export function roomOn(bet, circle, { rules, chips }) {
  const underLimit =
    circle === MAIN
      ? rules.max_bet * CHIP - bet.amount
      : Math.min(bet.amount, largestSideBet(rules)) - (bet.side_bets[circle] ?? 0);
  return Math.max(Math.min(underLimit, wholeChips(chips - totalOf(bet))), 0);
}

/** Adds as much as fits. @type {(bet: Bet, circle: string, amount: number, limits: Limits) => Bet} */
export function add(bet, circle, amount, limits) {
  const added = Math.min(amount, roomOn(bet, circle, limits));
  if (!added) return bet;
  if (circle === MAIN) return { ...bet, amount: bet.amount + added };
  return {
    ...bet,
    side_bets: { ...bet.side_bets, [circle]: (bet.side_bets[circle] ?? 0) + added },
  };
}

/** Twice the bet, side bets too, or as near as fits. @type {(bet: Bet, limits: Limits) => Bet} */
export const twice = (bet, limits) =>
  Object.entries({ [MAIN]: bet.amount, ...bet.side_bets }).reduce(
    (sum, [circle, stake]) => add(sum, circle, stake, limits),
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

/**
 * Changes the bets on `seats`. They share out the chips that are not yet bet.
 * @type {(bets: Bets, seats: number[], limits: Limits, change: (bet: Bet, limits: Limits) => Bet) => Bets}
 */
export function onEach(bets, seats, limits, change) {
  const changed = { ...bets };
  seats.forEach((seat, index) => {
    const free = wholeChips(limits.chips - totalOfAll(Object.values(changed)));
    const share = Math.ceil(free / CHIP / (seats.length - index)) * CHIP;
    changed[seat] = change(bets[seat], { ...limits, chips: totalOf(bets[seat]) + share });
  });
  return seats.every((seat) => changed[seat] === bets[seat]) ? bets : changed;
}

/**
 * The nearest to an earlier round's bets. A spot that sat it out does so again, as does one that
 * the chips do not reach.
 * @type {(last: Record<number, ?Bet>, limits: Limits) => Bets}
 */
export function repeatAll(last, limits) {
  const hasPlayed = Object.values(last).some(Boolean);
  let { chips } = limits;
  const repeated = Object.entries(last).map(([seat, old]) => {
    const bet = repeat(old, { ...limits, chips });
    if ((hasPlayed && !old) || bet.amount < limits.rules.min_bet * CHIP) return [seat, NO_BET];
    chips -= totalOf(bet);
    return [seat, bet];
  });
  return Object.fromEntries(repeated);
}

/** The bets that a round opens on: the last, unless one tap on Ready would then stake everything.
 * @type {(last: Record<number, ?Bet>, limits: Limits) => Bets} */
export function opening(last, limits) {
  if (totalOfAll(Object.values(last)) < limits.chips) return repeatAll(last, limits);
  return repeatAll(Object.fromEntries(Object.keys(last).map((seat) => [seat, null])), limits);
}
