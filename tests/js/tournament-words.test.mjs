import assert from "node:assert/strict";
import { test } from "node:test";
import { situationOf } from "../../static/tournaments/situation.js";
import { namesOf, ordinal, tieOf } from "../../static/tournaments/words.js";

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

/** @type {(about: object, ...entrants: object[]) => any} */
const boardOf = (about, ...entrants) => {
  const standings = entrants.map((each, player) => ({ player, number: "", place: 1, ...each }));
  const entrant = (/** @type {number} */ player) => standings[player];
  return { about, standings, entrant, stage: "finished", hasResults: standings.length > 0 };
};

test("a big tie at the cut is counted, and those who went through are named", () => {
  const tied = [..."ABCDEFGH"].map((name) => ({ name, wonTie: name === "A" && "draw" }));
  assert.equal(
    tieOf(boardOf({ tie: { chips: 100_000, losers: [1, 2, 3, 4, 5, 6, 7] } }, ...tied)),
    "8 players tied at the cut, on 1,000 chips. A went through by a random draw.",
  );
});

test("a result is true when there was nobody to beat, or nobody played", () => {
  const told = (/** @type {any} */ board) => situationOf(board, 0)[1];
  assert.equal(
    told(boardOf({ ending: "played", has_final: true }, { name: "Ann" })),
    "You were the only player left. The final had no result, so qualifying decides.",
  );
  assert.equal(told(boardOf({}, { name: "Ann", status: "no_show" })), "Nobody played.");
  assert.equal(told(boardOf({})), "It ended with no result.");
});

test("a shared place is called joint, and its winners are all named", () => {
  const board = boardOf({}, { name: "Ann" }, { name: "Bo" }, { name: "Cy", place: 3 });
  assert.deepEqual(situationOf(board, 0), [
    "You came joint 1st of 3",
    "Ann and Bo share first place.",
  ]);
  assert.equal(situationOf(board, 2)[0], "You came 3rd of 3");
});

test("a player who has finished qualifying is told their place, their gap and what comes next", () => {
  const ann = { name: "Ann", place: 2, chips: 90_000, status: "done", toFinal: -12_050 };
  const board = Object.assign(boardOf({}, ann, { name: "Bo" }), {
    stage: "qualifying",
    cut: 1,
    qualifying: [{ done: true }, { done: false }],
    hasRemoved: () => false,
    mayTakeOver: () => false,
  });
  assert.deepEqual(situationOf(board, 0), [
    "You finished with 900",
    "For now you are 2nd of 2. You are 120.5 short of the final. Waiting for 1 table. Stay here, and you will be taken to the final.",
  ]);
});
