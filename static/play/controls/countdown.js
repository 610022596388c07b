/** The ring on the acting seat and the bar over the buttons, both by the server's clock. */

import { parts, setText } from "../../js/dom.js";
import { gettext, ngettext } from "../../js/language.js";
import { play } from "../../js/sound.js";

/** @import {Session} from "../session.js" */

const TICK_MS = 200;
// A longer clock moves once a second. Its glide is too slow to see, and would keep the screen redrawing.
const LONGEST_GLIDING_CLOCK_MS = 60_000;
export const WARNING_SECONDS = 5;

/** Whether the table is waiting for this player. */
export function isAwaited(/** @type {Session} */ { view, spots, actions }) {
  if (view?.phase !== "betting") return actions.length > 0;
  return spots.some(({ seat }) => view.awaited.includes(seat));
}

/**
 * @param {HTMLElement} dock
 * @param {Session} session
 * @param {(text: string) => void} announce
 */
export function setUpCountdown(dock, session, announce) {
  const { bar, seconds: secondsPart } = parts(dock);
  let timer = 0;
  let lastShown = Number.POSITIVE_INFINITY;

  function tick() {
    clearTimeout(timer);
    const clock = session.state === "live" ? session.view?.clock : null;
    const mine = Boolean(clock) && (isAwaited(session) || session.view.phase === "betting");
    bar.hidden = secondsPart.hidden = !mine;
    session.felt.root.classList.toggle("felt--timed", Boolean(clock));
    if (!clock) return;

    const length = clock.ends - clock.starts;
    const left = Math.min(Math.max(clock.ends - session.now(), 0), length);
    const seconds = Math.ceil(left / 1000);
    const urgent = seconds <= WARNING_SECONDS;
    const glides = length <= LONGEST_GLIDING_CLOCK_MS;
    const drawn = glides ? left : Math.min(seconds * 1000, length);
    bar.toggleAttribute("data-glides", glides);
    const rings = session.felt.root.querySelectorAll(".seat--deciding .ring");
    for (const dial of [bar, secondsPart, ...rings]) {
      dial.style.setProperty("--left", String(drawn / length));
      dial.toggleAttribute("data-urgent", urgent);
      dial.dataset.seconds = onDial(seconds);
    }
    // Translators: Seconds on a clock, abbreviated.
    setText(secondsPart, gettext("%(seconds)s s", { seconds }));
    if (urgent && seconds && seconds < lastShown && isAwaited(session)) {
      play("warning");
      if (lastShown > WARNING_SECONDS) {
        announce(ngettext("%(count)s second left.", "%(count)s seconds left.", seconds));
      }
    }
    lastShown = seconds;
    if (left) timer = setTimeout(tick, TICK_MS);
  }

  session.on("change", tick);
}

function onDial(/** @type {number} */ seconds) {
  if (seconds < 100) return String(seconds);
  // Translators: Minutes on a tiny dial, with room for one letter.
  return gettext("%(minutes)sm", { minutes: Math.round(seconds / 60) });
}
