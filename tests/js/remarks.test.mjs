import assert from "node:assert/strict";
import { test } from "node:test";
import { costliestRemark } from "../../static/odds/remarks.js";

/** @type {(verdict: "best" | "fine_point" | "mistake", cost: number, text: string) => import("../../static/odds/remarks.js").Made} */
const made = (verdict, cost, text) => ({
  chosen: "hit",
  verdicts: { hit: verdict },
  costs: { hit: cost },
  text,
});

test("the remark that is kept is the dearest mistake, before any fine point", () => {
  const best = made("best", 0, "");
  const finePoint = made("fine_point", 90, "fine point");
  const cheap = made("mistake", 1, "cheap");
  const dear = made("mistake", 50, "dear");
  assert.equal(costliestRemark([finePoint, cheap]), "cheap");
  assert.equal(costliestRemark([cheap, dear]), "dear");
  assert.equal(costliestRemark([dear, finePoint]), "dear");
  assert.equal(costliestRemark([best, finePoint]), "fine point");
  assert.equal(costliestRemark([best]), "");
});

test("a bet that departs from the ramp is weighed like any other mistake", () => {
  const bet = { text: "bet", cost: 10 };
  assert.equal(costliestRemark([made("fine_point", 90, "fine point")], bet), "bet");
  assert.equal(costliestRemark([made("mistake", 50, "dear")], bet), "dear");
  assert.equal(costliestRemark([], { text: "", cost: 0 }), "");
});
