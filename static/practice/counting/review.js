/** The last shoe's chart. It opens when a counted shoe ends, and fills in as edges are found. */

import { parts, setText } from "../../js/dom.js";
import { OUT_OF_DATE } from "../../js/refusals.js";
import { sleep } from "../../js/sleep.js";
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
      if (!isWanted()) return;
      if (!answer) return setText(review, OUT_OF_DATE);
      review.innerHTML = answer.html; // the room's own template, with no player's text in it
      if (!answer.again) return;
      await sleep(answer.again * 1000);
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
