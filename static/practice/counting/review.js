/** The last shoe's chart. It opens when a counted shoe ends, and fills in as edges are found. */

import { parts, setText } from "../../js/dom.js";
import { gettext } from "../../js/language.js";
import { OUT_OF_DATE } from "../../js/refusals.js";
import { sleep } from "../../js/sleep.js";
import { ask } from "../../odds/ask.js";
import { setUpInterlude } from "./interlude.js";

/** @import {Session} from "../../play/session.js" */
/** @import {Choices} from "./choices.js" */

/**
 * @param {HTMLDialogElement} dialog
 * @param {Session} session
 * @param {{url: string, choices: Choices, deal: () => void}} counting
 * @returns {() => boolean} opens it if a shoe has just ended, and says whether one had
 */
export function setUpReview(dialog, session, { url, choices, deal }) {
  const { review } = parts(dialog);
  let loads = 0;

  async function load() {
    const mine = ++loads;
    const isWanted = () => dialog.open && mine === loads;
    review.textContent = gettext("Looking back at the shoe…");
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
  window.addEventListener("click", ({ target }) => {
    if (!target.closest("[data-opens=review]")) return;
    load();
    session.refresh(); // which holds an automatic bet
  });

  // A shoe of one round, as when the cut is at 0, has nothing to chart.
  let roundsDealt = Infinity;
  let hasEnded = false;
  session.on("event", ({ type, reason }) => {
    if (type === "shoe_retired") hasEnded = reason === "cut_card" && roundsDealt > 1;
    if (type === "shuffled") roundsDealt = 0;
    if (type === "round_ended") roundsDealt += 1;
    if (type === "round_started") hasEnded = false;
  });
  return setUpInterlude(dialog, session, {
    isDue: () => hasEnded && Boolean(choices.system),
    open() {
      hasEnded = false;
      dialog.showModal();
      load();
    },
    deal,
    unprompted: true,
  });
}
