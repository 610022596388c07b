import assert from "node:assert/strict";
import { test } from "node:test";
import { nameIn } from "../../static/play/names.js";
import {
  dealerEnding,
  handVerdict,
  holding,
  shortOfChips,
  total,
} from "../../static/play/words.js";

/** @import {Hand, HandResult} from "../../static/play/types.js" */

const hand = (/** @type {Partial<Hand>} */ facts) => /** @type {Hand} */ (facts);

test("a hand's total is said as a dealer would say it", () => {
  assert.equal(total(hand({ total: 17, soft: true })), "Soft 17");
  assert.equal(total(hand({ total: 11, soft: true })), "Ace");
  assert.equal(total(hand({ total: 21, soft: true, natural: true })), "Blackjack");
  assert.equal(total(hand({ total: 24, bust: true })), "Bust 24");
  assert.equal(total(hand({ total: 14, status: "charlie" })), "Charlie 14");
});

test("a 21 is called soft only while it is still to be played", () => {
  assert.equal(total(hand({ total: 21, soft: true })), "21");
  assert.equal(holding(hand({ total: 21, soft: true })), "Soft 21");
});

test("a stake that comes back is a push only after a tie", () => {
  /** @type {(net: number, outcome: string) => string} */
  const verdict = (net, outcome) => handVerdict(/** @type {HandResult} */ ({ net, outcome }));
  assert.equal(verdict(750, "blackjack"), "Won 7.5");
  assert.equal(verdict(-250, "surrender"), "Lost 2.5");
  assert.equal(verdict(0, "push"), "Push");
  assert.equal(verdict(0, "void"), "Returned");
});

test("people who share a name, in any letter case, get their numbers", () => {
  const people = ["Strauß", "STRAUSS", "Bo"].map((name, index) => ({ player: index + 1, name }));
  assert.deepEqual(
    people.map((person) => nameIn(person, people)),
    ["Strauß #1", "STRAUSS #2", "Bo"],
  );
});

test("a right-to-left name cannot reorder the sentence round it", () => {
  assert.equal(nameIn({ player: 1, name: "عمر" }, []), "\u2066عمر\u2069");
});

test("a dealer's 21 is called blackjack when it has two cards", () => {
  assert.equal(dealerEnding({ dealer: ["AS", "KH"], dealer_total: 21 }), "Dealer has blackjack");
  assert.equal(dealerEnding({ dealer: ["6S", "5H", "KH"], dealer_total: 21 }), "Dealer 21");
  assert.equal(dealerEnding({ dealer: ["6S", "KD", "KH"], dealer_total: 26 }), "Dealer busts");
});

test("only an empty stack is out of chips", () => {
  assert.equal(shortOfChips(0, { min_bet: 900 }), "You are out of chips");
  assert.equal(shortOfChips(850_00, { min_bet: 900 }), "You have 850, and the smallest bet is 900");
});
