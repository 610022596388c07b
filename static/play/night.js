/** At a club night's table nobody waits for a seat, since another table opens, or is left alone. */

import { element, parts, setText } from "../js/dom.js";
import { gettext } from "../js/language.js";
import { Connection } from "./connection.js";
import { session } from "./main.js";
import { mode } from "./mode.js";
import { isolateRightToLeft } from "./names.js";
import { keep, withdraw } from "./notices.js";

const MOST_OFFERS = 3; // of the same move, one in each round

/** @param {import("./types.js").View} view */
function isFull({ seats, rules, line = [] }) {
  const people = seats.filter((seat) => !seat.bot && !seat.spot_of);
  return people.length + line.filter(({ away }) => !away).length >= rules.seat_count;
}

/** Between rounds, offers the move that the night's socket suggests for this table. */
function offerCompany() {
  /** @type {{to: string, alone?: string} | undefined} */
  let move;
  let offers = 0;
  let isOffered = false;

  function show() {
    const isFree = session.view?.phase === "betting" && session.latestSeat?.bet === null;
    if (!move || !isFree) {
      if (isOffered) withdraw("company");
      isOffered = false;
    } else if (!isOffered && offers < MOST_OFFERS) {
      [isOffered, offers] = [true, offers + 1];
      const text = move.alone
        ? gettext("%(name)s is alone at another table.", { name: isolateRightToLeft(move.alone) })
        : gettext("There is a free seat with the others.");
      // Translators: A small button that takes the reader to a seat at another table.
      const link = element("a", "button", gettext("Move there"));
      link.setAttribute("href", `../${move.to}/#sit`);
      keep(text, { kind: "company", link });
    }
  }

  session.on("change", show);
  new Connection(`/ws/tables/${session.slug}/night/`, {
    message({ parts: { moves } = {} }) {
      if (!moves || JSON.stringify(moves[session.slug]) === JSON.stringify(move)) return;
      withdraw("company");
      [move, offers, isOffered] = [moves[session.slug], 0, false];
      show();
    },
    state() {}, // the table's own socket tells of any trouble
    blocked() {},
  }).start();
}

if (mode.shares_stacks) {
  offerCompany();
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
