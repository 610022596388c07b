/** The buttons that play a hand, and those that answer the question before the dealer peeks. */

import { formatChips } from "../../js/chips.js";
import { parts, setText } from "../../js/dom.js";
import { gettext } from "../../js/language.js";

/** @import {Session} from "../session.js" */

// Translators: Neither insure nor surrender. It must fit a small button.
const PLAY_ON = gettext("Play on");

/**
 * @param {HTMLElement} dock
 * @param {Session} session
 */
export function setUpActions(dock, session) {
  const { autoStay, answers, declineName, insuranceNote, surrenderNote } = parts(dock);
  const buttons = [...dock.querySelectorAll("[data-action]")];
  for (const button of buttons) {
    button.addEventListener("click", () => session.act(button.dataset.action));
  }
  autoStay.addEventListener("click", () =>
    session.tap({ type: "stand_ahead", round: session.view.round, on: !standsAhead(session) }),
  );

  session.on("change", () => {
    const { seat, actions, ready } = session;
    const costs = costsOf(session);
    const allowed = session.view?.wording.actions ?? [];
    const asked = seat?.actions.includes("decline") ? seat.actions : [];
    for (const button of buttons) {
      const { action } = button.dataset;
      // Surrender has a button in both sets, and only one is shown at a time.
      const isAsked = asked.includes(action);
      button.hidden = answers.contains(button) ? !isAsked : isAsked || !allowed.includes(action);
      button.disabled = !(ready && actions.includes(action));
      const cost = button.querySelector(".control__cost");
      if (cost) setText(cost, (actions.includes(action) && costs[action]) || "");
    }
    setText(declineName, asked.includes("surrender") ? PLAY_ON : gettext("No insurance"));
    insuranceNote.hidden = asked.includes("surrender");
    surrenderNote.hidden = !insuranceNote.hidden;
    autoStay.disabled = !(ready && session.spots.some((spot) => spot.can_stand_ahead));
    autoStay.setAttribute("aria-pressed", String(standsAhead(session)));
  });
}

/** One switch serves all of a player's spots that have yet to play. */
function standsAhead(/** @type {Session} */ { spots }) {
  const toCome = spots.filter((spot) => spot.can_stand_ahead);
  return (toCome.length ? toCome : spots).some((spot) => spot.stand_ahead);
}

/** @returns {Record<string, string>} */
function costsOf(/** @type {Session} */ { seat }) {
  const words = Object.entries(seat?.costs ?? {}).map(([action, cost]) => {
    const amount = formatChips(cost);
    // Translators: Small print on the Surrender button: what it costs.
    if (action === "surrender") return [action, gettext("lose %(amount)s", { amount })];
    // Translators: Small print on the Double, Split and Insure buttons: what it costs.
    return [action, gettext("for %(amount)s", { amount })];
  });
  if (seat?.even_money) {
    const amount = formatChips(seat.bet.amount);
    // Translators: Small print on the Insure button, for a player with blackjack.
    words.push(["insure", gettext("even money: win %(amount)s", { amount })]);
  }
  return Object.fromEntries(words);
}
