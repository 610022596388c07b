import assert from "node:assert/strict";
import { test } from "node:test";
import { formatChips } from "../../static/js/chips.js";

test("an amount is written in chips, with only the decimals that it needs", () => {
  const amounts = [0, 5, 50, 1000, 100_750, 123_456_789, -250];
  assert.deepEqual(
    amounts.map((amount) => formatChips(amount)),
    ["0", "0.05", "0.5", "10", "1,007.5", "1,234,567.89", "-2.5"],
  );
});

test("a signed amount shows its plus, but zero has no sign", () => {
  assert.deepEqual(
    [750, -750, 0, -0].map((amount) => formatChips(amount, { signed: true })),
    ["+7.5", "-7.5", "0", "0"],
  );
});
