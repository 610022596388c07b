import assert from "node:assert/strict";
import { test } from "node:test";
import { featuredTable, nextTable } from "../../static/tournaments/screen/featured.js";
import { handsOf, shareOf, wordsOf } from "../../static/tournaments/verdict-words.js";

/** `seating` gives each place's table, best first. @type {(seating: string, over?: string) => any} */
function boardOf(seating, over = "") {
  const tables = [...new Set(seating)].map((slug) => {
    return { slug, done: false, rounds: 5, played: over.includes(slug) ? 5 : 2 };
  });
  const standings = [...seating].map((at) => ({ table: tables.find(({ slug }) => slug === at) }));
  return { tables, standings, cut: 4 };
}

test("the table on show is the one whose players are nearest the cut", () => {
  assert.equal(featuredTable(boardOf("aaabbccc"), "a")?.slug, "b");
  assert.equal(featuredTable(boardOf("aacbbccc", "b"), "b")?.slug, "c");
});

test("it stays on a table that matters about as much as any other", () => {
  for (const slug of "ab") assert.equal(featuredTable(boardOf("aaaabbbb"), slug)?.slug, slug);
});

test("it changes tables only between hands, and before any person has bet", () => {
  const [idle, dealt] = [{ seats: [] }, { seats: [], dealer: {} }];
  /** @type {(view: any, latest: any, slug?: string, hasShownCards?: boolean) => string | undefined} */
  const next = (view, latest, slug = "a", hasShownCards = true) =>
    nextTable(boardOf("aaabbccc"), { slug, view, latest }, hasShownCards)?.slug;
  assert.equal(next(idle, idle), "b");
  assert.equal(next(idle, idle, "b"), undefined);
  assert.equal(next(dealt, dealt), undefined);
  assert.equal(next(dealt, idle), undefined, "the felt is still showing the result");
  assert.equal(next(idle, dealt), undefined, "the felt is about to deal");
  assert.equal(next(null, null), undefined, "it has only just come");
  assert.equal(next(idle, idle, "a", false), undefined, "it has shown no hand here yet");
  assert.equal(next({ ...idle, tournament: { over: true } }, idle, "a", false), "b");
  assert.equal(next({ seats: [{ bet: {} }] }, idle), undefined);
  assert.equal(next({ seats: [{ bet: {}, bot: true }] }, idle), "b");
  assert.equal(next(dealt, dealt, "a table of the stage before"), "b");
});

test("nobody is said to win while another table is still playing", () => {
  const board = /** @type {any} */ ({ standings: [{ player: 1, name: "Ann", number: "" }] });
  const verdict = { hands: ["20"], chance: 1, winners: [1], out: [] };
  const fate = (/** @type {boolean} */ othersPlaying) =>
    wordsOf(verdict, othersPlaying, board).fate;
  assert.deepEqual([true, false].map(fate), ["Ann leads", "Ann wins"]);
});

test("the dealer's totals are told in runs", () => {
  assert.equal(handsOf(["17", "18", "19", "21", "bust"]), "17 to 19, 21 or Bust");
  assert.equal(handsOf(["20", "21", "natural"]), "20, 21 or Blackjack");
});

test("only a certainty is shown as 100%, and nothing possible as 0%", () => {
  assert.equal([0.001, 0.364, 0.999, 1].map(shareOf).join(" "), "<1% 36% >99% 100%");
});
