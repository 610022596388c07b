import assert from "node:assert/strict";
import { test } from "node:test";
import { costlier, recommendation, remarkOn } from "../../static/odds/coach-words.js";

/** @type {import("../../static/odds/coach-words.js").Advice} */
const TWELVE_V_FOUR = {
  decision: 1,
  hand: "12 v 4",
  cards: "10,2 v 4",
  best: "hit",
  chart: "stand",
  values: { hit: -210, stand: -211, double: -420 },
  verdicts: { hit: "best", stand: "fine_point", double: "mistake" },
  costs: { hit: 0, stand: 1, double: 210 },
};

test("where the cards beat the chart, the coach gives the chart first", () => {
  assert.equal(
    recommendation(TWELVE_V_FOUR),
    "Coach: the chart says stand. Fine point: hit on 10,2 v 4",
  );
});

test("the best play gets no remark, and following the chart is no mistake", () => {
  assert.equal(remarkOn(TWELVE_V_FOUR, "hit"), null);
  assert.equal(remarkOn(TWELVE_V_FOUR, "stand")?.mistake, false);
});

test("a mistake is told with the chart's play and its cost", () => {
  assert.deepEqual(remarkOn(TWELVE_V_FOUR, "double"), {
    mistake: true,
    cost: 210,
    text: "Coach: stand on 12 v 4. Your double cost 2.1 chips",
  });
});

test("the remark that is kept is the dearest mistake, before any fine point", () => {
  const finePoint = { mistake: false, cost: 90, text: "" };
  const cheap = { mistake: true, cost: 1, text: "" };
  const dear = { mistake: true, cost: 50, text: "" };
  assert.equal(costlier(finePoint, cheap), cheap);
  assert.equal(costlier(cheap, dear), dear);
  assert.equal(costlier(dear, finePoint), dear);
  assert.equal(costlier(dear, null), dear);
});
