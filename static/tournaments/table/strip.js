/** The line that is always in sight: the round, the player's place, and the gap. */

import { formatChips } from "../../js/chips.js";
import { parts, setText } from "../../js/dom.js";
import { gettext } from "../../js/language.js";
import { seatAt } from "../../play/felt/advance.js";
import { nameIn } from "../../play/names.js";
import { stakeBehind } from "../../play/stakes.js";
import { isOut } from "../board.js";
import { gapOf, nameOf, ordinal, playerCount, timeLeft } from "../words.js";

/** @import {Session} from "../../play/session.js" */
/** @import {Backer, View} from "../../play/types.js" */
/** @import {Board, Entrant} from "../board.js" */
/** @import {Feed} from "../feed.js" */

/** @type {(strip: HTMLElement, session: Session, feed: Feed) => void} */
export function setUpStrip(strip, session, feed) {
  const { stripRound, stripPlace, stripGap, stripClock } = parts(strip);
  session.on("change", () => {
    const stage = session.view?.tournament;
    if (!stage) return;
    const { board } = feed;
    const me = board.entrant(session.player);
    setText(stripRound, roundWords(stage));
    const fan = session.backer;
    setText(stripPlace, fan ? fanWords(fan, session.view.backers) : placeWords(board, me));
    const backed = fan && backedWords(fan, session.view);
    setText(stripGap, backed || gapWords(board, fan ? undefined : me));
    strip.dataset.tone = (me?.toFinal ?? me?.toLeader) > 0 ? "won" : "";
  });
  setInterval(() => setText(stripClock, timeLeft(feed.board, feed.now())), 500);
}

/** @param {{round: number, rounds: number, final: boolean}} stage */
function roundWords({ round, rounds, final }) {
  const blanks = { round: Math.min(round, rounds), rounds };
  // Translators: Which round of the final this is. Keep it short: "Final 3/8" will do.
  if (final) return gettext("Final %(round)s of %(rounds)s", blanks);
  // Translators: Keep it short: "Round 3/12" will do.
  return gettext("Round %(round)s of %(rounds)s", blanks);
}

/** Among the fans at this table, by what each has won. @type {(me: Backer, fans: Backer[]) => string} */
function fanWords(me, fans) {
  const place = ordinal(1 + fans.filter(({ net }) => net > me.net).length);
  // Translators: The reader's place among those who bet behind: "Fans: 4th of 9". Keep it short.
  return gettext("Fans: %(place)s of %(total)s", { place, total: fans.length });
}

/** On the felt, a fan's own stack takes the place of that player's. @type {(fan: Backer, view: View) => string} */
function backedWords(fan, view) {
  const seat = seatAt(view, stakeBehind(fan, view)?.seat);
  if (!seat) return "";
  const blanks = { name: nameIn(seat, view.seats), chips: formatChips(seat.stack) };
  // Translators: The chips of the player whom the reader is betting behind. Keep it short.
  return gettext("%(name)s has %(chips)s", blanks);
}

/** @type {(board: Board, me: Entrant | undefined) => string} */
function placeWords({ standings, hasResults, stage }, me) {
  // Translators: The reader is watching this table, and not playing.
  if (!me || (stage === "final" && !me.finalist)) return gettext("Watching");
  const among = stage === "final" ? standings.filter((each) => each.finalist) : standings;
  if (!hasResults) return playerCount(among.length);
  // Translators: A place among the players: "4th of 9". Keep it short.
  return gettext("%(place)s of %(total)s", { place: ordinal(me.place), total: among.length });
}

/** @type {(board: Board, me: Entrant | undefined) => string} */
function gapWords(board, me) {
  // Translators: Of the tournament. Keep it short.
  if (me && isOut(me) && (me.finalist || board.stage !== "final")) return gettext("You are out");
  if (me && (me.finalist || board.stage === "qualifying")) return gapOf(board, me);
  const [first, second] = board.standings;
  if (!first) return "";
  return first.place === second?.place
    ? gettext("The lead is shared")
    : gettext("%(name)s leads", { name: nameOf(first) });
}
