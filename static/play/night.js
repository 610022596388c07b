/** At a club night's table, nobody waits for a seat: whoever finds it full goes on to another. */

import { parts, setText } from "../js/dom.js";
import { gettext } from "../js/language.js";
import { session } from "./main.js";
import { mode } from "./mode.js";

/** @param {import("./types.js").View} view */
function isFull({ seats, rules, line = [] }) {
  const people = seats.filter((seat) => !seat.bot && !seat.spot_of);
  return people.length + line.filter(({ away }) => !away).length >= rules.seat_count;
}

if (mode.shares_stacks) {
  const { anySeat } = parts(document);
  /** Whether the last thing that they asked for was any seat at all. */
  let wantsAnySeat = false;
  session.on("sent", (/** @type {{type: string}} */ { type }) => {
    wantsAnySeat = type === "join";
  });
  session.on("message", (/** @type {{code?: string}} */ { code }) => {
    if (code === "seat_taken" && wantsAnySeat) location.replace("night/seat/");
  });
  session.on("change", () => {
    if (anySeat && session.view && !session.placeInLine && isFull(session.view)) {
      setText(anySeat, gettext("Sit at another table"));
    }
  });
}
