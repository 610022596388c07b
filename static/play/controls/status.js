/** The one line that says what is going on, and what the player should do about it. */

import { formatChips } from "../../js/chips.js";
import { isolate } from "../../js/dom.js";
import { gettext, ngettext } from "../../js/language.js";
import { seatAt } from "../felt/advance.js";
import { handName } from "../felt/seat.js";
import { mode } from "../mode.js";
import { numberOf, shownName } from "../names.js";
import { netOf } from "../stakes.js";
import { holding, offer, placeWords, shortOfChips, spotName } from "../words.js";
import { isAwaited } from "./countdown.js";
import { totalOfAll } from "./wager.js";

/** @import {Session} from "../session.js" */
/** @import {Seat, View} from "../types.js" */

const CONNECTION_WORDS = {
  connecting: gettext("Connecting…"),
  reconnecting: gettext("Reconnecting…"),
  paused: gettext("Paused until the room can save again"),
  shut_out: gettext("You cannot join this table"),
  gone: gettext("This table no longer exists"),
};

/**
 * @param {Session} session
 * @param {{betting: {hint: string}, seating: {hasRoom: boolean, isMove: boolean},
 *   backing: {status: string}}} controls
 * @returns {string | null} null in the pause between two turns, when the line is left as it is
 */
export function statusOf(session, { betting, seating, backing }) {
  const { view, seat, spots, result, state } = session;
  if (state !== "live" || !view) return CONNECTION_WORDS[state] ?? CONNECTION_WORDS.connecting;
  if (view.phase === "closed") return gettext("This table is closed");
  if (result) return netWords(result.net);
  if (!seat) return backing.status || watchingStatus(session, seating);
  if (seat.can_refill) return shortOfChips(seat.stack, view.rules);
  if (seat.rebet_at) {
    const amount = formatChips(totalOfAll(spots.map((spot) => spot.last_bet)));
    return gettext("Betting %(amount)s again · tap a chip to change", { amount });
  }
  if (view.phase === "betting") return betting.hint || bettingStatus(session);
  if (seat.leaving) return gettext("You leave when this round is paid");
  if (!seat.hands.length)
    return seat.sitting_out ? gettext("You are on a break") : gettext("You play next round");
  if (seat.absent && canTakeOver(session.latestSeat)) {
    return gettext("Playing for you · tap here to take over");
  }
  return turnStatus(session);
}

/** Whether the table will play a turn of theirs that is still to come. */
const canTakeOver = (/** @type {Seat | undefined} */ seat) =>
  seat?.absent && seat.can_stand_ahead && !seat.actions.length;

/** Only a tournament's clock, or another person's bet, can start a round without this seat. */
const canStartWithout = (/** @type {Seat} */ { player }, /** @type {View} */ view) =>
  mode.assigned ||
  view.seats.some((each) => each.player !== player && !(each.bot || each.away || each.sitting_out));

function netWords(/** @type {number} */ net) {
  const amount = formatChips(Math.abs(net));
  if (net > 0) return gettext("You won %(amount)s", { amount });
  return net ? gettext("You lost %(amount)s", { amount }) : gettext("You broke even");
}

/** @type {(session: Session, seating: {hasRoom: boolean, isMove: boolean}) => string} */
function watchingStatus({ view, player, placeInLine }, { hasRoom, isMove }) {
  if (!view.options.open) return gettext("This table is closing");
  if (placeInLine) {
    const ahead = view.line.slice(0, placeInLine - 1).filter(({ away }) => !away).length;
    const bots = view.seats.filter((seat) => seat.bot).length;
    if (ahead < bots) return gettext("A bot gives you its seat after this round");
    const extras = view.seats.filter((seat) => seat.spot_of).length;
    if (ahead < bots + extras) return gettext("You get a seat after this round");
    return placeWords(placeInLine);
  }
  if (!hasRoom) {
    if (player === null) return gettext("Table full · give a name to join the line");
    if (!view.line) return gettext("Every seat is taken");
    return ngettext(
      "Every seat is taken · %(count)s in line",
      "Every seat is taken · %(count)s in line",
      view.line.length,
    );
  }
  if (isMove) return gettext("You have a seat at another table");
  if (player === null) return gettext("Choose a name to play with free chips");
  const isFull = view.seats.length === view.rules.seat_count;
  return isFull && view.seats.some((seat) => seat.spot_of)
    ? gettext("A player’s extra spot can be your seat")
    : gettext("Pick a free seat");
}

function bettingStatus(/** @type {Session} */ session) {
  const { view, seat, latestSeat } = session;
  if (seat.sitting_out) return gettext("On a break. Bet to come back");
  if (seat.bet && !isAwaited(session)) return waitingFor(view);
  if (latestSeat?.absent && canStartWithout(seat, view))
    return gettext("Place your bet · the table won’t wait");
  const last = view.last?.seats.filter((each) => each.player === seat.player);
  if (!last?.length) return gettext("Place your bet");
  if (view.last.void) return gettext("Place your bet · Last round void");
  // Translators: "even" means that the player neither won nor lost.
  if (!netOf(last)) return gettext("Place your bet · Last round even");
  const net = formatChips(netOf(last), { signed: true });
  return gettext("Place your bet · Last round %(net)s", { net });
}

function turnStatus(/** @type {Session} */ session) {
  const { view, seat, spots, latestSeat, actions } = session;
  const spot = spotName(seat, spots);
  if (actions.includes("decline")) {
    if (spot) return `${spot} · ${offer(seat)}`;
    // A question with three answers fills a phone's line by itself.
    if (actions.includes("insure") && actions.includes("surrender")) return offer(seat);
    const upcard = view.dealer.soft
      ? gettext("Dealer shows an ace.")
      : gettext("Dealer shows a ten.");
    return `${upcard} ${offer(seat)}`;
  }
  if (view.phase === "insurance") return waitingFor(view);
  if (view.turn?.seat === seat.seat) {
    // The felt is still showing moves that the table made when their time ran out.
    if (latestSeat?.absent && !latestSeat.actions.length)
      return gettext("The table is playing your hand");
    const { hand } = view.turn;
    const split = seat.hands.length > 1 && handName(hand, seat.hands.length);
    const which = [spot, split].filter(Boolean).join(" · ") || gettext("Your turn");
    return `${which} · ${against(holding(seat.hands[hand]), view)}`;
  }
  if (view.turn) {
    return gettext("%(name)s is playing", { name: nameOf(seatAt(view, view.turn.seat), view) });
  }
  const dealersTurn = view.dealer.cards.length > 1 && !view.dealer.cards.includes(null);
  if (dealersTurn) return gettext("Dealer’s turn");
  const dealing = view.seats.some(({ hands }) => hands.length === 1 && hands[0].cards.length < 2);
  return dealing ? gettext("Dealing…") : null;
}

/** @type {(seat: Seat, view: View) => string} */
const nameOf = (seat, view) => isolate(shownName(seat.name)) + numberOf(seat, view.seats);

/** @type {(hand: string, view: View) => string} */
function against(hand, { dealer }) {
  // Translators: "hand" is a total, such as "16" or "Soft 17". The ace is the dealer's.
  if (dealer.soft) return gettext("%(hand)s against an ace", { hand });
  // Translators: The player's total against the dealer's card: "Soft 17 against 6".
  return gettext("%(hand)s against %(upcard)s", { hand, upcard: dealer.total });
}

function waitingFor(/** @type {View} */ view) {
  const awaited = view.seats.filter(({ seat }) => view.awaited.includes(seat));
  const seats = [...new Map(awaited.map((seat) => [seat.player, seat])).values()];
  if (!seats.length) return gettext("Dealing…");
  if (seats.length === 1) return gettext("Waiting for %(name)s", { name: nameOf(seats[0], view) });
  return ngettext("Waiting for %(count)s player", "Waiting for %(count)s players", seats.length);
}
