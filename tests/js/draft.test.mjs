import assert from "node:assert/strict";
import { test } from "node:test";
import { emptyDraft, loadDraft, saveDraft } from "../../static/play/controls/draft.js";

const DRAFT = { ...emptyDraft(7, 3), steps: [{ 1: { amount: 2500, side_bets: {} } }] };

test("a draft comes back only for its own table, player and round", () => {
  const kept = new Map();
  const storage = { getItem: kept.get.bind(kept), setItem: kept.set.bind(kept) };
  Object.defineProperty(globalThis, "sessionStorage", { value: storage, configurable: true });
  saveDraft("green", DRAFT);
  assert.deepEqual(loadDraft("green", 7, 3), DRAFT);
  assert.deepEqual(loadDraft("red", 7, 3), emptyDraft(7, 3));
  assert.deepEqual(loadDraft("green", 8, 3), emptyDraft(8, 3));
  assert.deepEqual(loadDraft("green", 7, 4), emptyDraft(7, 4));
});

test("blocked storage loses the draft and nothing else", () => {
  Object.defineProperty(globalThis, "sessionStorage", {
    get() {
      throw new DOMException("Blocked", "SecurityError");
    },
  });
  saveDraft("green", DRAFT);
  assert.deepEqual(loadDraft("green", 7, 3), emptyDraft(7, 3));
});
