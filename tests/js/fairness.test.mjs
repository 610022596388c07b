import assert from "node:assert/strict";
import { createHash, createHmac } from "node:crypto";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { checkShoe } from "../../static/fairness/check.js";
import { layOut } from "../../static/fairness/dealing-order.js";
import { hmac, sha256 } from "../../static/fairness/sha256.js";
import { commitmentOf, drawBelow, recompute } from "../../static/fairness/shuffle.js";

/** @import {DealtRound, DealtSeat} from "../../static/fairness/dealing-order.js" */

test("our SHA-256 and HMAC agree with Node's own at every length", () => {
  for (let length = 0; length < 200; length++) {
    const message = Uint8Array.from({ length }, (_, i) => i * 151 + length);
    const key = Uint8Array.from({ length: 200 - length }, (_, i) => i * 89 + 7);
    assert.deepEqual([...sha256(message)], [...createHash("sha256").update(message).digest()]);
    assert.deepEqual(
      [...hmac(key, message)],
      [...createHmac("sha256", key).update(message).digest()],
    );
  }
});

test("the page's shuffle deals the vectors as Python does", () => {
  const lines = readFileSync(new URL("../data/shoes.jsonl", import.meta.url), "utf8");
  for (const line of lines.trim().split("\n")) {
    const vector = JSON.parse(line);
    const dealt = vector.dealt.split(" ");
    assert.deepEqual(recompute(vector).slice(0, dealt.length), dealt);
    assert.equal(commitmentOf(vector.server_seed), vector.commitment);
  }
});

test("the shuffle skips a random word that would bias a draw", () => {
  assert.equal(drawBelow(52, [2 ** 32 - 48, 55].values()), 3);
});

/** Each letter is a card. @type {(seat: number, hands: string[], splits?: number[]) => DealtSeat} */
const seat = (seat, hands, splits = []) => ({
  seat,
  player: seat,
  name: "Ann",
  hands: hands.map((hand) => [...hand]),
  splits,
});

/** @type {(round: Omit<DealtRound, "round" | "void">) => string} */
const orderOf = (round) =>
  layOut([{ round: 1, void: null, ...round }])[0]
    .order.map(({ card }) => card)
    .join("");

test("resplit cards are followed back to their places in the shoe", () => {
  const seats = [seat(1, ["ae", "df", "ch", "gi"], [0, 0, 2])];
  assert.equal(orderOf({ hole_card: "none", dealer: ["b", "j"], seats }), "abcdefghij");
});

test("the deal starts from the button", () => {
  const seats = [seat(2, ["cg"]), seat(5, ["ae"]), seat(7, ["bf"])];
  assert.equal(orderOf({ hole_card: "peek", dealer: [..."dh"], seats, first_seat: 5 }), "abcdefgh");
});

test("each payout that a backer was seen to get must be in the record", () => {
  const [server_seed, dealer] = ["00".repeat(32), ["KS", "9D"]];
  const payouts = [{ seat: 2, net: 10, behind: [7.5, -5] }];
  const round = { round: 4, hole_card: "peek", dealer, seats: [], void: null, payouts };
  const shoe = { version: 1, decks: 1, commitment: "", server_seed, player_seeds: [] };
  const record = { ...shoe, discards_reshuffled: 0, dealt: "", rounds_dealt: [round] };
  const stateAfter = (/** @type {number[]} */ seen) => {
    const paid = { nets: { 4: { 2: 10_00 } }, behind: { 4: { 2: seen } } };
    return checkShoe(record, { at: 0, commitment: "", early: true, ...paid }).findings.at(-1)
      ?.state;
  };
  assert.equal(stateAfter([-5_00, 7_50]), "pass");
  assert.equal(stateAfter([7_50]), "pass");
  assert.equal(stateAfter([5_00]), "fail");
  assert.equal(stateAfter([7_50, 7_50]), "fail");
});
