/** What a tournament's table says above its buttons. */

import { formatChips } from "../../js/chips.js";
import { totalOf } from "../../play/controls/wager.js";
import { nameIn } from "../../play/names.js";
import { isOut } from "../board.js";
import { WHY_OUT } from "../situation.js";
import { callOf, wasInTie } from "../words.js";

/** @import {Session} from "../../play/session.js" */
/** @import {Seat} from "../../play/types.js" */
/** @import {Board} from "../board.js" */

const ROUNDS_OF_TEACHING = 2;

/** The status line, where it differs from an ordinary table's.
 * @type {(session: Session, board: Board) => string | undefined} */
export function statusAt({ view, seat, state, player, mayBet }, board) {
  if (state !== "live" || !view?.tournament || seat?.result) return;
  const { paused, over, final, bets_in_turn: inTurn } = view.tournament;
  const me = board.entrant(player);
  if (over || view.phase === "closed") {
    if (!final && me?.table?.final) return "You are through to the final!";
    return final ? "The final is over" : "This table has finished";
  }
  if (paused && view.phase === "betting")
    return board.about.host === player ? "You have paused play" : "Paused by the host";
  if (!seat) return callOf(view) || (me?.table ? "You join in a moment" : "Watching");
  if (view.phase !== "betting" || !inTurn) return;
  return mayBet && !seat.bet ? "Your turn to bet" : callOf(view);
}

/** The line under it. @type {(session: Session, board: Board) => string} */
export function tipAt({ view, seat, actions, player }, board) {
  const me = board.entrant(player);
  const stage = view.tournament;
  if (!stage || stage.over || view.phase === "closed") return "";
  if (board.hasRemoved(player)) return `${WHY_OUT.removed}.`;
  if (board.mayTakeOver(player)) return "The host has gone.";
  if (!seat) {
    if (me && isOut(me)) return `${WHY_OUT[me.status]}. You can watch, chat and cheer.`;
    if (!me || !stage.final) return "";
    const how = wasInTie(board, me) ? "lost a tie for" : "did not make";
    return `You ${how} the final. Watch, chat and cheer.`;
  }
  // The table's view is behind for as long as a deal that follows Resume is being shown.
  if (stage.paused && board.paused) {
    const isHost = board.about.host === player;
    if (view.phase !== "betting")
      return `${isHost ? "You have" : "The host has"} paused play after this round.`;
    return isHost ? "" : "Stay here. Play goes on when the host resumes.";
  }
  const isNew = me?.rounds < ROUNDS_OF_TEACHING;
  if (view.phase !== "betting") {
    const teach = isNew && actions.includes("hit");
    return teach
      ? "Get closer to 21 than the dealer, without going over. Hit takes a card. Stand keeps what you have."
      : "";
  }
  if (stage.bets_in_turn) return toBeat(view.seats, seat);
  if (seat.bet) return "";
  if (stage.round === stage.rounds)
    return "No rounds follow this one, so this bet is your last chance.";
  return isNew ? "Tap chips to raise your bet, then press Ready." : "";
}

const chipsOf = (/** @type {Seat} */ { stack, bet }) => stack + totalOf(bet);

/** The rival who would have most after winning. @type {(seats: Seat[], mine: Seat) => string} */
function toBeat(seats, mine) {
  const reach = (/** @type {Seat} */ seat) => chipsOf(seat) + totalOf(seat.bet);
  const [rival] = seats.filter((seat) => seat !== mine).sort((a, b) => reach(b) - reach(a));
  if (!rival) return "";
  const has = `${nameIn(rival, seats)} has ${formatChips(chipsOf(rival))}`;
  const then = rival.bet
    ? `, and ${formatChips(reach(rival))} if that bet of ${formatChips(totalOf(rival.bet))} wins`
    : "";
  return `To beat: ${has}${then}.${mine.bet ? "" : " Bets cannot be taken back."}`;
}
