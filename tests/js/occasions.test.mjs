import assert from "node:assert/strict";
import { test } from "node:test";
import { CHIP } from "../../static/js/chips.js";
import { occasionOf } from "../../static/play/occasions.js";

/** A spot that began with `chips`, and has been paid `net` on one hand.
 * @type {(player: number, round: {bet?: number, net?: number, chips?: number, outcome?: string}) => any} */
function paid(player, { bet = 10, net = bet, chips = 1000, outcome = "" }) {
  const hands = [{ net: net * CHIP, stake: bet * CHIP, outcome }];
  const result = { net: net * CHIP, hands };
  const stack = (chips + net) * CHIP;
  return { seat: player, player, stack, bet: { amount: bet * CHIP }, hands, result, actions: [] };
}

/** @type {(seats: any[], player: ?number, more?: {type?: string, backers?: any[]}) => any} */
const shown = (seats, player, { type = "settled", backers = [] } = {}) =>
  occasionOf(
    { type, after: 0 },
    /** @type {any} */ ({ seats, backers, round: 1, rules: { min_bet: 5 } }),
    player,
  );

test("a win is big if it is many minimums, and twice the bet or a fifth of the stack", () => {
  const kind = (/** @type {object} */ round) => shown([paid(1, round)], 1).kind;
  assert.equal(kind({ bet: 199 }), "win");
  assert.equal(kind({ bet: 200 }), "big");
  assert.equal(kind({ bet: 15, net: 30 }), "big");
  assert.equal(kind({ bet: 5, net: 10 }), "win");
  assert.equal(kind({ bet: 5, chips: 5 }), "win");
  assert.equal(kind({ bet: 200, net: 300, outcome: "natural" }), "natural");
  assert.equal(kind({ net: 0 }), "push");
  assert.equal(kind({ net: -10 }), "lose");
});

test("the table is cheered only when two or more play and all of them win", () => {
  assert.deepEqual(shown([paid(1, {}), paid(2, {})], 1), {
    kind: "table",
    players: [1, 2],
    net: 10 * CHIP,
  });
  assert.equal(shown([paid(1, {}), paid(2, { net: 0 })], 1).kind, "win");
  assert.equal(shown([paid(1, {}), { ...paid(1, {}), seat: 2 }], 1).kind, "win");
  assert.equal(shown([paid(1, { outcome: "natural" }), paid(2, {})], 1).kind, "natural");
});

test("nothing is cheered until the last spot has been paid", () => {
  assert.equal(shown([paid(1, {}), { ...paid(2, {}), result: undefined }], 1), undefined);
});

test("a watcher is shown the best that happened, and a loser only their own result", () => {
  const [lost, big] = [paid(1, { net: -10 }), paid(2, { bet: 300 })];
  const natural = paid(3, { outcome: "natural" });
  assert.equal(shown([lost, paid(2, {})], null), undefined);
  assert.deepEqual(shown([lost, big], null), { kind: "big", players: [2] });
  assert.deepEqual(shown([lost, big, natural], null), { kind: "natural", players: [3] });
  assert.deepEqual(shown([big, natural], null), { kind: "table", players: [2, 3] });
  assert.equal(shown([lost, big, natural], 1).kind, "lose");
});

test("a backer is cheered once, for their own stake, when it is paid", () => {
  const stake = 300 * CHIP;
  const playing = { seat: 1, amount: stake, stakes: [stake] };
  const last = { round: 1, net: stake, nets: [stake] };
  const backers = [{ player: 9, stack: 1300 * CHIP, net: stake, playing, last }];
  assert.equal(shown([paid(1, {})], 9, { backers }), undefined);
  assert.deepEqual(shown([paid(1, {})], 9, { backers, type: "backers_changed" }), {
    kind: "big",
    players: [],
    net: stake,
  });
});
