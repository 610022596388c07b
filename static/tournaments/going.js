/** Moving a phone between the tournament's page and its tables. */

/** @import {Board} from "./board.js" */

const KEY = "soft17.finalSeen";
let leaving = false;

/** It takes this page's place in the history, so that Back is not sent straight here again. */
export function goTo(/** @type {string} */ url) {
  if (!leaving) location.replace(url);
  leaving = true;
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
