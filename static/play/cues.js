/** Sounds, and the title that calls a player back from another tab. */

import { gettext } from "../js/language.js";
import { play } from "../js/sound.js";
import { isAwaited } from "./controls/countdown.js";
import { mode } from "./mode.js";
import { isolateRightToLeft } from "./names.js";
import { occasionOf } from "./occasions.js";

/** @import {Session} from "./session.js" */
/** @import {TableEvent} from "./types.js" */

const SOUNDS = {
  dealt: "card",
  hole_shown: "flip",
  shuffled: "shuffle",
  discards_reshuffled: "shuffle",
  bet_changed: "chip",
  chips_added: "chip",
};
const RESULT_SOUNDS = {
  natural: "blackjack",
  table: "tableWin",
  big: "bigWin",
  win: "win",
  push: "push",
  lose: "lose",
};

/** @param {Session} session */
export function setUpSounds(session) {
  session.on("event", (/** @type {TableEvent} */ event, view, hurried) => {
    if (hurried) return;
    if (event.type in SOUNDS) play(SOUNDS[event.type]);
    const occasion = occasionOf(event, view, session.player);
    if (occasion) play(RESULT_SOUNDS[occasion.kind]);
  });
}

/** @param {Session} session */
export function setUpCues(session) {
  setUpSounds(session);
  let called = "";
  session.on("change", () => {
    const { view, seat, actions } = session;
    if (!view) return;
    const call = callOf(session);
    const name = isolateRightToLeft(view.options.name);
    document.title = [call, name, document.getElementById("table").dataset.room]
      .filter(Boolean)
      .join(" · ");
    // One chime a turn is enough for someone who is looking: not one for each card they take.
    const key = `${call} ${view.round} ${view.phase} ${seat?.seat} ${document.hidden ? view.decision : ""}`;
    if (!call || key === called) return;
    called = key;
    if (actions.length || view.tournament?.bets_in_turn || document.hidden) play("turn");
  });
}

function callOf(/** @type {Session} */ session) {
  const { view, actions, state, latestSeat } = session;
  if (state === "reconnecting") return "";
  if (actions.length) return gettext("Your turn");
  if (latestSeat?.frees_at) return gettext("Still there?");
  const othersWait = mode.assigned || view.seats.some((seat) => seat.bet && !seat.bot);
  const betDue = isAwaited(session) && othersWait;
  return betDue ? gettext("Place your bet") : "";
}
