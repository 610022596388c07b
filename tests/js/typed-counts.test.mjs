import assert from "node:assert/strict";
import { test } from "node:test";
import { readCount } from "../../static/practice/counting/words.js";

test("a count is read as any language's keyboard types it", () => {
  for (const typed of ["-1.5", " -1,5 ", "−1,5", "– 1.5", "\u061c-١٫٥", "-۱٫۵", "－１。５"]) {
    assert.equal(readCount(typed), -1.5, typed);
  }
  assert.deepEqual(["+4", "٤", "0", ",5"].map(readCount), [4, 4, 0, 0.5]);
});

test("anything else is not a count", () => {
  for (const typed of ["", "-", "four", "1,2,3", "--1", "1e2", "1000"]) {
    assert.equal(readCount(typed), Number.NaN, typed);
  }
});
