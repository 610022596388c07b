/** What a tournament's table says above its buttons. */

import { formatChips } from "../../js/chips.js";
import { gettext, sentences } from "../../js/language.js";
import { totalOf } from "../../play/controls/wager.js";
import { nameIn } from "../../play/names.js";
import { isOut } from "../board.js";
import { callOf, pressureOf, wasInTie, whyOut } from "../words.js";
import { mayRebuy } from "./fan.js";

/** @import {Session} from "../../play/session.js" */
/** @import {Seat} from "../../play/types.js" */
/** @import {Board} from "../board.js" */

const ROUNDS_OF_TEACHING = 2;

/** The status line, where it differs from an ordinary table's.
 * @type {(session: Session, board: Board, asBacker: string) => string | undefined} */
export function statusAt({ view, seat, backer, result, state, player, mayBet }, board, asBacker) {
  if (state !== "live" || !view?.tournament || result) return;
  const { paused, over, final, bets_in_turn: inTurn } = view.tournament;
  const me = board.entrant(player);
  if (over || view.phase === "closed") {
    if (!final && me?.table?.final) return gettext("You are through to the final!");
    return final ? gettext("The final is over") : gettext("This table has finished");
  }
  if (paused && view.phase === "betting")
    return board.about.host === player ? gettext("Play is paused") : gettext("Paused by the host");
  const isNewlyOut = me && isOut(me) && !backer && (me.finalist || !final);
  if (!seat && (asBacker || isNewlyOut)) return asBacker || whyOut(me);
  if (view.tournament.awaits_rebuy && !view.awaited.length) return gettext("Waiting for a rebuy");
  if (!seat)
    return callOf(view) || (me?.table ? gettext("You join in a moment") : gettext("Watching"));
  if (view.phase !== "betting" || !inTurn) return;
  return mayBet && !seat.bet ? gettext("Your turn to bet") : callOf(view);
}

/** The line under it. @type {(session: Session, board: Board) => string} */
export function tipAt({ view, seat, backer, actions, player }, board) {
  const me = board.entrant(player);
  const stage = view.tournament;
  if (!stage || stage.over || view.phase === "closed") return "";
  if (board.hasRemoved(player)) return gettext("The host removed you.");
  if (board.mayTakeOver(player)) return gettext("The host has gone.");
  if (!seat) {
    if (mayRebuy(view, player)) return gettext("You can start again, once, with half the chips.");
    if (backer || !me) return view.phase === "betting" ? "" : pressureOf(stage);
    const missed = wasInTie(board, me)
      ? gettext("You lost a tie for the final.")
      : gettext("You did not make the final.");
    return sentences(
      stage.final && !me.finalist && missed,
      board.isFan(player) && gettext("Back any player with your fan chips."),
    );
  }
  // The table's view is behind for as long as a deal that follows Resume is being shown.
  if (stage.paused && board.paused) {
    const isHost = board.about.host === player;
    if (view.phase !== "betting") {
      return isHost
        ? gettext("Play stops after the round in hand.")
        : gettext("The host has paused play after this round.");
    }
    return isHost ? "" : gettext("Stay here. Play goes on when the host resumes.");
  }
  if (pressureOf(stage)) return pressureOf(stage);
  const isNew = me?.rounds < ROUNDS_OF_TEACHING;
  if (view.phase !== "betting") {
    const teach = isNew && actions.includes("hit");
    return teach
      ? gettext(
          "Get closer to 21 than the dealer, without going over. Hit takes a card. Stand keeps what you have.",
        )
      : "";
  }
  if (stage.bets_in_turn) return toBeat(view.seats, seat);
  if (seat.bet) return "";
  if (stage.round === stage.rounds)
    return gettext("No rounds follow this one, so this bet is your last chance.");
  return isNew ? gettext("Tap chips to raise your bet, then press Ready.") : "";
}

const chipsOf = (/** @type {Seat} */ { stack, bet }) => stack + totalOf(bet);

/** The rival who would have most after winning. @type {(seats: Seat[], mine: Seat) => string} */
function toBeat(seats, mine) {
  const reach = (/** @type {Seat} */ seat) => chipsOf(seat) + totalOf(seat.bet);
  const [rival] = seats.filter((seat) => seat !== mine).sort((a, b) => reach(b) - reach(a));
  if (!rival) return "";
  const [name, chips] = [nameIn(rival, seats), formatChips(chipsOf(rival))];
  const [bet, total] = [formatChips(totalOf(rival.bet)), formatChips(reach(rival))];
  const target = rival.bet
    ? // Translators: The strongest rival's chips, now and after winning this round.
      gettext("To beat: %(name)s has %(chips)s, and %(total)s if that bet of %(bet)s wins.", {
        name,
        chips,
        total,
        bet,
      })
    : // Translators: The strongest rival's chips.
      gettext("To beat: %(name)s has %(chips)s.", { name, chips });
  return sentences(target, !mine.bet && gettext("Bets cannot be taken back."));
}
