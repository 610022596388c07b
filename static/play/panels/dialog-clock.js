/** A dialog covers the table, so each one carries any clock that is running against the player. */

import { parts, setText, stamp } from "../../js/dom.js";
import { gettext } from "../../js/language.js";
import { isAwaited, WARNING_SECONDS } from "../controls/countdown.js";
import { secondsToStay } from "../controls/presence.js";

/** @import {Session} from "../session.js" */

const TICK_MS = 200;

/** @param {Session} session */
export function setUpDialogClocks(session) {
  const clocks = [...document.querySelectorAll("dialog")].map((dialog) =>
    dialog.appendChild(stamp("dialog-clock-template")),
  );
  let timer = 0;
  function tick() {
    clearTimeout(timer);
    const { words, seconds = null } = callOf(session) ?? {};
    for (const clock of clocks) {
      clock.hidden = !words;
      if (!words) continue;
      clock.toggleAttribute("data-urgent", seconds !== null && seconds <= WARNING_SECONDS);
      setText(parts(clock).call, words);
    }
    if (seconds !== null) timer = setTimeout(tick, TICK_MS);
  }
  session.on("change", tick);
}

/** @returns {{words: string, seconds?: number} | undefined} */
function callOf(/** @type {Session} */ session) {
  if (session.state !== "live" || !session.view) return;
  const { clock, phase } = session.view;
  if (clock && isAwaited(session)) {
    const left = Math.max(clock.ends - Math.max(session.now(), clock.starts), 0);
    const seconds = Math.ceil(left / 1000);
    const words =
      phase === "betting"
        ? gettext("Place your bet · %(seconds)s s", { seconds })
        : gettext("Your turn · %(seconds)s s", { seconds });
    return { words, seconds };
  }
  if (session.actions.length) return { words: gettext("Your turn") };
  const seconds = secondsToStay(session);
  if (seconds === null) return;
  // Translators: The player loses their seat in this many seconds.
  return { words: gettext("Seat freed in %(seconds)s s", { seconds }), seconds };
}
