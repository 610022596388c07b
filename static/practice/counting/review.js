/** The last shoe's chart. It opens when a counted shoe ends, and fills in as edges are found. */

import { parts } from "../../js/dom.js";
import { ask } from "../../odds/ask.js";

/** @import {Session} from "../../play/session.js" */
/** @import {Choices} from "./choices.js" */

// Time to see how the last round ended, before a dialog covers it.
export const RESULT_MS = 1500;

/**
 * @param {HTMLDialogElement} dialog
 * @param {Session} session
 * @param {string} url
 * @param {Choices} choices
 */
export function setUpReview(dialog, session, url, choices) {
  const { review } = parts(dialog);
  let loads = 0;

  async function load() {
    const mine = ++loads;
    const isWanted = () => dialog.open && mine === loads;
    review.textContent = "Looking back at the shoe…";
    while (isWanted()) {
      const answer = await ask(url, isWanted);
      if (!answer || !isWanted()) return;
      review.innerHTML = answer.html; // the room's own template, with no player's text in it
      if (!answer.again) return;
      await new Promise((resolve) => setTimeout(resolve, answer.again * 1000));
    }
  }

  // The click that opens it reaches the document first, where dialogs are opened.
  window.addEventListener("click", ({ target }) => target.closest("[data-opens=review]") && load());
  session.on("event", ({ type, reason }) => {
    if (type !== "shoe_retired" || reason !== "cut_card" || !choices.system) return;
    setTimeout(() => {
      if (document.querySelector("dialog[open]")) return;
      dialog.showModal();
      load();
    }, RESULT_MS);
  });
}
