/** Lets the table know that its player is there, and warns them before their seat is freed. */

import { parts, setText } from "../../js/dom.js";
import { gettext, ngettext } from "../../js/language.js";

/** @import {Session} from "../session.js" */

export const BUILDING_A_BET =
  ".set--betting button:not([data-part=ready]), .spot__pick, .seat__add, .seat__drop, .seat__sit";
const REMIND_EVERY_MS = 20_000;
const TICK_MS = 250;

/** The seconds until this player's seat is freed, or null if they have had no warning. */
export function secondsToStay(/** @type {Session} */ session) {
  const freesAt = session.state === "live" && session.latestSeat?.frees_at;
  return freesAt ? Math.max(Math.ceil((freesAt - session.now()) / 1000), 0) : null;
}

/** With the clocks off, a clock runs only on someone who may have gone, and a touch stops it. */
function isThoughtGone(/** @type {Session} */ { state, latest, latestSeat: seat }) {
  if (state !== "live" || !seat || !latest.clock || latest.options.clocks) return false;
  return latest.phase === "betting" ? !(seat.bet || seat.sitting_out) : seat.actions.length > 0;
}

/**
 * @param {HTMLElement} page
 * @param {Session} session
 * @param {(text: string) => void} announce
 */
export function setUpPresence(page, session, announce) {
  const { warning, warningSeconds, waitedFor } = parts(page);
  let last = { round: 0, at: 0 };
  let sending = false;

  async function onTouch(/** @type {Event} */ { target }) {
    const seat = session.latestSeat;
    if (!seat || sending || session.state !== "live") return;
    const { round } = session.latest;
    const due = round !== last.round || performance.now() - last.at > REMIND_EVERY_MS;
    const isMissed = seat.absent || seat.frees_at || isThoughtGone(session);
    if (!(isMissed || (due && target.closest(BUILDING_A_BET)))) return;
    last = { round, at: performance.now() };
    sending = true;
    await session.sendQuietly({ type: "here" });
    sending = false;
  }
  // A disabled button gives no click, and a screen reader gives nothing else.
  for (const type of ["pointerup", "click", "keydown"]) {
    document.addEventListener(type, onTouch, { capture: true });
  }

  let timer = 0;
  function tick() {
    clearTimeout(timer);
    const seconds = secondsToStay(session);
    if (seconds !== null && warning.hidden) {
      announce(
        ngettext(
          "Still there? Your seat is freed in %(count)s second. Press any key to keep it.",
          "Still there? Your seat is freed in %(count)s seconds. Press any key to keep it.",
          seconds,
        ),
      );
    }
    warning.hidden = seconds === null;
    const isAsked = seconds === null && isThoughtGone(session);
    if (isAsked && waitedFor.hidden) {
      announce(gettext("Still there? Press any key to stop the clock."));
    }
    waitedFor.hidden = !isAsked;
    if (seconds === null) return;
    setText(warningSeconds, gettext("%(seconds)s s", { seconds }));
    timer = setTimeout(tick, TICK_MS);
  }
  session.on("change", tick);
}
