/** The bets that a player is building for one round. Their tab keeps them through a reload. */

import { MAIN } from "../felt/bets.js";

/** @import {Bets} from "./wager.js" */

/**
 * @typedef {object} BetDraft
 * @property {number | null} player
 * @property {number} round
 * @property {Bets[]} steps each change that the player has made, for Undo
 * @property {string} circle which takes the next chip
 * @property {number | null} seat the one spot that takes it, or null for all
 * @property {{at: number, bets: Bets}} [rebet] the automatic rebet that the steps start from
 */

const keyOf = (/** @type {string} */ slug) => `soft17.bets.${slug}`;

/** @type {(player: number | null, round: number) => BetDraft} */
export const emptyDraft = (player, round) => ({
  player,
  round,
  steps: [],
  circle: MAIN,
  seat: null,
});

/** @type {(slug: string, player: number | null, round: number) => BetDraft} */
export function loadDraft(slug, player, round) {
  try {
    const kept = JSON.parse(sessionStorage.getItem(keyOf(slug)) ?? "null");
    if (kept?.player === player && kept.round === round) return kept;
  } catch {
    // Storage is blocked, so nothing was kept.
  }
  return emptyDraft(player, round);
}

/** @type {(slug: string, draft: BetDraft) => void} */
export function saveDraft(slug, draft) {
  try {
    sessionStorage.setItem(keyOf(slug), JSON.stringify(draft));
  } catch {
    // Storage is blocked or full, so the draft lasts only as long as the page.
  }
}
