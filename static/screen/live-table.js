/** A table's real felt, watched like any other but with nothing to press. */

import { setText } from "../js/dom.js";
import { gettext } from "../js/language.js";
import { setUpSounds } from "../play/cues.js";
import { Felt } from "../play/felt/felt.js";
import { Session } from "../play/session.js";
import { floatReactions } from "../tournaments/cheers.js";
import { callOf } from "../tournaments/words.js";
import { part, screen } from "./frame.js";

const TICK_MS = 250;
const URGENT_SECONDS = 10;

/** Call `start` on the session that it gives. @param {string} slug */
export function liveTable(slug) {
  const felt = new Felt(/** @type {HTMLElement} */ (screen.querySelector(".felt")));
  const session = new Session(slug, felt, { bigScreen: true });
  setUpSounds(session);
  session.on("message", (/** @type {{events?: any[]}} */ { events = [] }) => {
    floatReactions(felt, events, { seated: true });
  });
  session.on("change", () => setText(part.call, session.view ? callOf(session.view) : ""));
  setInterval(() => {
    const seconds = Math.ceil(((session.view?.clock?.ends ?? 0) - session.now()) / 1000);
    const urgent = part.call.textContent && seconds > 0 && seconds <= URGENT_SECONDS;
    // Translators: Seconds left on the clock.
    setText(part.callClock, urgent ? gettext("%(seconds)s s", { seconds }) : "");
  }, TICK_MS);
  return session;
}
