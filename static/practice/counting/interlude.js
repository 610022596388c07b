/** A dialog that comes between two rounds. No bet is placed until it has been closed. */

import { READING_MS } from "../../play/felt/afterimage.js";

/** @import {Session} from "../../play/session.js" */

/**
 * @param {HTMLDialogElement} dialog
 * @param {Session} session
 * @param {object} how
 * @param {() => boolean} how.isDue whether it should open before the next bet
 * @param {() => void} how.open opens it, after which it is no longer due
 * @param {() => void} how.deal places the bet that is shown
 * @param {boolean} [how.unprompted] it opens even if no bet is on its way
 * @returns {() => boolean} opens it if it is due, and says whether it was
 */
export function setUpInterlude(dialog, session, { isDue, open, deal, unprompted = false }) {
  let waitedIn = 0;
  // The round whose automatic bet was held, and whether it is ours to place.
  let held = 0;
  let owesBet = false;

  function openIfDue() {
    const due = isDue();
    if (due && !document.querySelector("dialog[open]")) open();
    if (dialog.open && held === session.view?.round) owesBet = true;
    return due;
  }

  session.on("change", () => {
    const { view, seat } = session;
    if (view?.phase !== "betting" || !(isDue() || dialog.open)) return;
    if (seat?.auto_rebet && held !== view.round) {
      held = view.round;
      owesBet = dialog.open;
      session.sendQuietly({ type: "hold_rebet", round: held });
    }
    if ((unprompted || seat?.auto_rebet) && waitedIn !== view.round) {
      waitedIn = view.round;
      setTimeout(openIfDue, READING_MS);
    }
  });

  dialog.addEventListener("close", () => {
    const { latest, latestSeat } = session;
    const isOpen = latest?.round === held && latest.phase === "betting";
    if (owesBet && isOpen && latestSeat?.auto_rebet) deal();
    owesBet = false;
    session.refresh();
  });
  return openIfDue;
}
