/** The controls under the felt: which set is at hand, and the status line above them. */

import { parts, setText } from "../../js/dom.js";
import { fitLabel } from "../fit-label.js";
import { tone } from "../words.js";
import { setUpActions } from "./actions.js";
import { Backing } from "./backing.js";
import { Betting } from "./betting.js";
import { setUpCountdown } from "./countdown.js";
import { setUpKeyboard } from "./keyboard.js";
import { setUpPresence } from "./presence.js";
import { Seating } from "./seating.js";
import { statusOf } from "./status.js";

/** @import {Session} from "../session.js" */

/**
 * @param {HTMLElement} page
 * @param {Session} session
 * @param {(text: string) => void} announce
 */
export function setUpDock(page, session, announce) {
  const { dock, status } = parts(page);
  const betting = new Betting(dock, session, announce);
  const seating = new Seating(session);
  const backing = new Backing(dock, session, seating, announce);
  for (const label of dock.querySelectorAll(".control__name, .control__note")) fitLabel(label);
  setUpActions(dock, session);
  setUpCountdown(dock, session, announce);
  setUpPresence(page, session, announce);
  session.on("change", () => {
    const { result, actions } = session;
    dock.dataset.mode = modeOf(session);
    const called = actions.length || (session.view?.tournament?.bets_in_turn && session.mayBet);
    status.dataset.tone = result ? tone(result.net) : called ? "turn" : "";
    const words =
      session.hooks.status?.(session.view ? backing.status : "") ??
      statusOf(session, { betting, seating, backing });
    setText(status, words ?? status.textContent);
  });
  setUpKeyboard(dock, session);
  return betting;
}

function modeOf(/** @type {Session} */ { view, seat, state }) {
  if (state === "gone" || state === "shut_out" || (view && !seat && !view.options.open))
    return "closed";
  if (!seat) return "watching";
  if (seat.can_refill) return "refill";
  if (seat.actions.includes("decline")) return "insurance";
  return view.phase === "betting" ? "betting" : "playing";
}
