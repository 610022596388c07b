import assert from "node:assert/strict";
import { test } from "node:test";
import { CHIP } from "../../static/js/chips.js";
import * as wager from "../../static/play/controls/wager.js";
import { MAIN } from "../../static/play/felt/bets.js";

/** @import {Bet, Rules} from "../../static/play/types.js" */

const rules = (min = 5, max = 500) => /** @type {Rules} */ ({ min_bet: min, max_bet: max });
const holding = (/** @type {number} */ chips) => ({
  rules: rules(),
  sideBets: ["pairs"],
  chips: chips * CHIP,
});
/** @type {(main: number, pairs?: number) => Bet} */
const bet = (main, pairs) => ({
  amount: main * CHIP,
  side_bets: pairs ? { pairs: pairs * CHIP } : {},
});

test("a chip adds only as much as the table's maximum allows", () => {
  assert.deepEqual(wager.add(bet(480), MAIN, 100 * CHIP, holding(1000)), bet(500));
});

test("a side bet is never more than the main bet", () => {
  assert.deepEqual(wager.add(bet(10), "pairs", 25 * CHIP, holding(1000)), bet(10, 10));
  assert.deepEqual(wager.add(wager.NO_BET, "pairs", 5 * CHIP, holding(1000)), wager.NO_BET);
});

test("a side bet is never more than the table's largest, even when it is repeated", () => {
  const limits = { ...holding(1000), rules: { ...rules(), max_side_bet: 4 } };
  assert.deepEqual(wager.add(bet(10), "pairs", 25 * CHIP, limits), bet(10, 4));
  assert.deepEqual(wager.repeat(bet(10, 10), limits), bet(10, 4));
});

test("all in leaves the side bet, and a half chip, where they are", () => {
  assert.deepEqual(wager.allIn(bet(10, 5), holding(107.5)), bet(102, 5));
});

test("doubling takes the main bet first when the stack cannot double both", () => {
  assert.deepEqual(wager.twice(bet(20, 10), holding(1000)), bet(40, 20));
  assert.deepEqual(wager.twice(bet(20, 10), holding(53)), bet(40, 13));
});

test("a repeated bet follows the table's new limits and side bets", () => {
  const changed = { ...holding(1000), rules: rules(25, 100), sideBets: [] };
  assert.deepEqual(wager.repeat(bet(10, 5), changed), bet(25));
  assert.deepEqual(wager.repeat(bet(300), changed), bet(100));
});

test("a round opens on the last bet, unless that would stake everything", () => {
  assert.deepEqual(wager.opening({ 1: bet(50, 5) }, holding(56)), { 1: bet(50, 5) });
  assert.deepEqual(wager.opening({ 1: bet(50, 5) }, holding(55)), { 1: bet(5) });
  assert.deepEqual(wager.opening({ 1: null }, holding(1000)), { 1: bet(5) });
  assert.deepEqual(wager.opening({ 1: bet(50), 2: bet(50) }, holding(99)), {
    1: bet(5),
    2: bet(5),
  });
});

test("spots that are bet together share the last chips evenly", () => {
  const bets = { 1: bet(5), 2: bet(5), 3: bet(5) };
  const all = wager.onEach(bets, [1, 2, 3], holding(100.5), wager.allIn);
  assert.deepEqual(all, { 1: bet(34), 2: bet(33), 3: bet(33) });
  assert.deepEqual(wager.onEach(bets, [2], holding(100), wager.allIn), { ...bets, 2: bet(90) });
});

test("a rebet leaves out a spot that sat out, and one that the chips do not reach", () => {
  const repeated = wager.repeatAll({ 1: null, 2: bet(20), 3: bet(20) }, holding(24));
  assert.deepEqual(repeated, { 1: bet(0), 2: bet(20), 3: bet(0) });
});

test("a backer is offered both limits, and round stakes between them", () => {
  assert.deepEqual(wager.stakesFor(rules(5, 500)), [5, 10, 25, 50, 100, 500]);
  assert.deepEqual(wager.stakesFor(rules(7, 30)), [7, 10, 25, 30]);
  assert.deepEqual(wager.stakesFor(rules(10, 10)), [10]);
});

test("the rack holds up to five chips, none above the maximum", () => {
  assert.deepEqual(wager.rackFor(rules(1, 20)), [1, 5]);
  assert.deepEqual(wager.rackFor(rules(5, 500)), [1, 5, 25, 100, 500]);
  assert.deepEqual(wager.rackFor(rules(100, 100_000)), [25, 100, 500, 1000, 5000]);
});
