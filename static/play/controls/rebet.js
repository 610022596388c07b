/** The page's part in automatic rebet: it sends the seed, and stops a bet that is not wanted. */

import { gettext } from "../../js/language.js";
import { keep } from "../notices.js";
import { BUILDING_A_BET } from "./presence.js";

/** @import {Session} from "../session.js" */

const OWN_SEED = "[data-part=ownSeed]";
const STOPPED = gettext("Automatic rebet has stopped. You were away.");

/** @param {Session} session */
export function setUpRebet(session) {
  // Whoever reaches for the chips, or types a seed, means to place this round's bet by hand.
  let held = 0;
  function hold() {
    const rebetAt = session.latestSeat?.rebet_at;
    if (!rebetAt || rebetAt === held) return;
    held = rebetAt;
    session.sendQuietly({ type: "hold_rebet", round: session.latest.round });
  }
  const holdOn = (/** @type {string} */ type, /** @type {string} */ controls) =>
    document.addEventListener(type, ({ target }) => target.closest(controls) && hold(), true);
  holdOn("pointerdown", BUILDING_A_BET);
  holdOn("click", BUILDING_A_BET);
  holdOn("input", OWN_SEED);

  // Only the tab that turned it on minds being hidden, or a forgotten one would always stop it.
  let turnedOnHere = false;
  session.on("accepted", ({ type, on }) => {
    if (type === "auto_rebet") turnedOnHere = on;
  });
  function stopIfHidden() {
    if (!(turnedOnHere && document.hidden && session.latestSeat?.rebet_at)) return;
    turnedOnHere = false;
    session.sendQuietly({ type: "auto_rebet", on: false });
    keep(STOPPED, { kind: "rebet" });
  }
  document.addEventListener("visibilitychange", stopIfHidden);

  // For a coming rebet, or for a placed bet whose shoe has been replaced.
  let seeded = "";
  function sendSeed() {
    const { latest, latestSeat } = session;
    const asked = latestSeat?.wants_seed ? `${latest.shoe.commitment} ${latestSeat.rebet_at}` : "";
    if (asked === seeded) return;
    seeded = asked;
    if (!asked) return;
    session.sendQuietly({ type: "rebet_seed", round: latest.round, seed: session.seed(latest) });
  }
  // After the message's other listeners, so that the shoe's commitment is noted before the seed.
  session.on("message", () =>
    queueMicrotask(() => {
      sendSeed();
      stopIfHidden();
    }),
  );
}
