import assert from "node:assert/strict";
import { test } from "node:test";
import { namesOf, ordinal } from "../../static/tournaments/words.js";

test("places in the teens end in th", () => {
  assert.equal(
    [1, 2, 3, 4, 11, 12, 13, 21, 102, 113].map(ordinal).join(" "),
    "1st 2nd 3rd 4th 11th 12th 13th 21st 102nd 113th",
  );
});

test("a list names a full table, and counts any more", () => {
  const named = (/** @type {string[]} */ ...names) =>
    namesOf(/** @type {any} */ (names.map((name) => ({ name, number: "" }))));
  assert.equal(named("Ann"), "Ann");
  assert.equal(named("Ann", "Bo", "Cy"), "Ann, Bo and Cy");
  assert.equal(named(..."ABCDEFG"), "A, B, C, D, E, F and G");
  assert.equal(named(..."ABCDEFGH"), "8 players");
});
