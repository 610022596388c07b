/** Moving a phone between the tournament's page and its tables. */

import { tableUrl } from "./board.js";

/** @import {Board, TournamentTable} from "./board.js" */
/** @import {Feed} from "./feed.js" */

const KEY = "soft17.finalSeen";
const HAND_OVER = "soft17.nextTable";
const FETCH_AGAIN_MS = 30 * 60_000; // the browser keeps the page for an hour
let leaving = false;

/** It takes this page's place in the history, so that Back is not sent straight here again. */
export function goTo(/** @type {string} */ url) {
  if (!leaving) location.replace(url);
  leaving = true;
}

/** Puts the page for any table, and all that it loads, in the browser's cache. @param {Board} board */
export async function fetchTableAhead(board) {
  setTimeout(fetchTableAhead, FETCH_AGAIN_MS, board);
  try {
    const response = await fetch(`${board.url}table/`, { cache: "reload" });
    const files = new Set((await response.text()).match(/\/static\/[^"#]+/g));
    await Promise.all([...files].map(async (file) => (await fetch(file)).blob()));
  } catch {
    // It is then loaded when it is needed.
  }
}

/**
 * An entrant goes by the page that was fetched ahead, and tells it which table.
 * @type {(table: TournamentTable, feed: Feed, player: number | null) => void}
 */
export function goToTable(table, { board, parts }, player) {
  if (leaving || !board.entrant(player)) return goTo(tableUrl(table));
  try {
    sessionStorage.setItem(HAND_OVER, JSON.stringify({ slug: table.slug, parts }));
    goTo(`${board.url}table/`);
  } catch {
    goTo(tableUrl(table)); // storage is blocked
  }
}

/** @returns {{slug: string, parts: object} | null} */
export function takeHandOver() {
  try {
    const handedOver = JSON.parse(sessionStorage.getItem(HAND_OVER));
    sessionStorage.removeItem(HAND_OVER);
    return handedOver;
  } catch {
    return null;
  }
}

/** Everyone is taken to watch the final, but only once: whoever comes back may stay. */
export function isNewFinal(/** @type {Board} */ { stage, final }) {
  try {
    return stage === "final" && sessionStorage.getItem(KEY) !== final.slug;
  } catch {
    return false; // storage is blocked, so the page offers a link instead
  }
}

export function noteFinalSeen(/** @type {string} */ slug) {
  try {
    sessionStorage.setItem(KEY, slug);
  } catch {
    // As above.
  }
}
