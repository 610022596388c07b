/** The one line that says what is going on, and what the player should do about it. */

import { formatChips } from "../../js/chips.js";
import { isolate } from "../../js/dom.js";
import { seatAt } from "../felt/advance.js";
import { handName } from "../felt/seat.js";
import { numberOf } from "../names.js";
import { holding, offer, shortOfChips } from "../words.js";
import { totalOf } from "./wager.js";

/** @import {Session} from "../session.js" */
/** @import {Seat, View} from "../types.js" */

const CONNECTION_WORDS = {
  connecting: "Connecting…",
  reconnecting: "Reconnecting…",
  paused: "Paused until the room can save again",
  shut_out: "You cannot join this table",
  gone: "This table no longer exists",
};

/**
 * @param {Session} session
 * @param {{hint: string}} betting
 * @param {{hasRoom: boolean, isMove: boolean}} seating
 * @returns {string | null} null in the pause between two turns, when the line is left as it is
 */
export function statusOf(session, betting, seating) {
  const { view, seat, state } = session;
  if (state !== "live" || !view) return CONNECTION_WORDS[state] ?? CONNECTION_WORDS.connecting;
  if (view.phase === "closed") return "This table is closed";
  if (!seat) return watchingStatus(session, seating);
  if (seat.result) return netWords(seat.result.net);
  if (seat.can_refill) return shortOfChips(seat.stack, view.rules);
  if (seat.rebet_at) {
    return `Betting ${formatChips(totalOf(seat.last_bet))} again · tap a chip to change`;
  }
  if (view.phase === "betting") return betting.hint || bettingStatus(session);
  if (seat.leaving) return "You leave when this round is paid";
  if (!seat.hands.length) return seat.sitting_out ? "You are on a break" : "You play next round";
  if (seat.absent && canTakeOver(session.latestSeat)) {
    return "Playing for you · tap here to take over";
  }
  return turnStatus(session);
}

/** Whether the table will play a turn of theirs that is still to come. */
const canTakeOver = (/** @type {Seat | undefined} */ seat) =>
  seat?.absent && seat.can_stand_ahead && !seat.actions.length;

/** Only a tournament's clock, or another person's bet, can start a round without this seat. */
const canStartWithout = (/** @type {Seat} */ { player }, /** @type {View} */ view) =>
  "tournament" in view ||
  view.seats.some((each) => each.player !== player && !(each.bot || each.away || each.sitting_out));

/** @param {number} net */
export const netWords = (net) =>
  net ? `You ${net > 0 ? "won" : "lost"} ${formatChips(Math.abs(net))}` : "You broke even";

/** @type {(session: Session, seating: {hasRoom: boolean, isMove: boolean}) => string} */
function watchingStatus({ view, player, placeInLine }, { hasRoom, isMove }) {
  if (!view.options.open) return "This table is closing";
  if (placeInLine) {
    const ahead = view.line.slice(0, placeInLine - 1).filter(({ away }) => !away).length;
    const bots = view.seats.filter((seat) => seat.bot).length;
    if (ahead < bots) return "A bot gives you its seat after this round";
    return placeInLine === 1 ? "You are next in line" : `You are number ${placeInLine} in line`;
  }
  if (!hasRoom) {
    if (player === null) return "Table full · give a name to join the line";
    return view.line ? `Every seat is taken · ${view.line.length} in line` : "Every seat is taken";
  }
  if (isMove) return "You have a seat at another table";
  return player === null ? "Choose a name to play with free chips" : "Pick a free seat";
}

function bettingStatus(/** @type {Session} */ { view, seat, latestSeat }) {
  if (seat.sitting_out) return "On a break. Bet to come back";
  if (seat.bet) return waitingFor(view);
  if (latestSeat?.absent && canStartWithout(seat, view))
    return "Place your bet · the table won’t wait";
  const last = view.last?.seats.find((each) => each.player === seat.player);
  if (!last) return "Place your bet";
  if (view.last.void) return "Place your bet · Last round void";
  return `Place your bet · Last round ${last.net ? formatChips(last.net, { signed: true }) : "even"}`;
}

function turnStatus(/** @type {Session} */ session) {
  const { view, seat, latestSeat, actions } = session;
  if (actions.includes("decline")) {
    // A question with three answers fills a phone's line by itself.
    if (actions.includes("insure") && actions.includes("surrender")) return offer(seat);
    return `Dealer shows ${view.dealer.soft ? "an ace" : "a ten"}. ${offer(seat)}`;
  }
  if (view.phase === "insurance") return waitingFor(view);
  if (view.turn?.seat === seat.seat) {
    // The felt is still showing moves that the table made when their time ran out.
    if (latestSeat?.absent && !latestSeat.actions.length) return "The table is playing your hand";
    const { hand } = view.turn;
    const which = seat.hands.length > 1 ? handName(hand, seat.hands.length) : "Your turn";
    return `${which} · ${holding(seat.hands[hand])} against ${upcardWords(view)}`;
  }
  if (view.turn) return `${nameOf(seatAt(view, view.turn.seat), view)} is playing`;
  const dealersTurn = view.dealer.cards.length > 1 && !view.dealer.cards.includes(null);
  if (dealersTurn) return "Dealer’s turn";
  const dealing = view.seats.some(({ hands }) => hands.length === 1 && hands[0].cards.length < 2);
  return dealing ? "Dealing…" : null;
}

/** @type {(seat: Seat, view: View) => string} */
const nameOf = (seat, view) => isolate(seat.name) + numberOf(seat, view.seats);

/** @param {View} view */
export const upcardWords = ({ dealer }) => (dealer.soft ? "an ace" : String(dealer.total));

function waitingFor(/** @type {View} */ view) {
  const seats = view.seats.filter(({ seat }) => view.awaited.includes(seat));
  if (!seats.length) return "Dealing…";
  return `Waiting for ${seats.length > 1 ? `${seats.length} players` : nameOf(seats[0], view)}`;
}
