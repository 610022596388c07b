import assert from "node:assert/strict";
import { test } from "node:test";
import { roundRemark } from "../../static/odds/remarks.js";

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
  assert.equal(roundRemark([finePoint, cheap]), "cheap");
  assert.equal(roundRemark([cheap, dear]), "dear");
  assert.equal(roundRemark([dear, finePoint]), "dear");
  assert.equal(roundRemark([best, finePoint]), "fine point");
  assert.equal(roundRemark([best]), "");
});

test("a departure from the ramp and a misplay are both told, whichever cost more", () => {
  const bet = { text: "bet", brief: "brief" };
  assert.equal(roundRemark([made("fine_point", 90, "fine point")], bet), "bet");
  assert.equal(roundRemark([made("mistake", 50, "misplay")], bet), "misplay brief");
  const onPlan = { text: "", brief: "" };
  assert.equal(roundRemark([made("mistake", 50, "misplay")], onPlan), "misplay");
  assert.equal(roundRemark([], onPlan), "");
});
