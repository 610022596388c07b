import assert from "node:assert/strict";
import { test } from "node:test";
import { featuredTable } from "../../static/tournaments/screen/featured.js";
import { handsOf, shareOf } from "../../static/tournaments/verdict-words.js";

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

test("the dealer's totals are told in runs", () => {
  assert.equal(handsOf(["17", "18", "19", "21", "bust"]), "17 to 19, 21 or Bust");
  assert.equal(handsOf(["20", "21", "natural"]), "20, 21 or Blackjack");
});

test("only a certainty is shown as 100%, and nothing possible as 0%", () => {
  assert.equal([0.001, 0.364, 0.999, 1].map(shareOf).join(" "), "<1% 36% >99% 100%");
});
