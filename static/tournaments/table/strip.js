/** The line that is always in sight: the round, the player's place, and the gap. */

import { parts, setText } from "../../js/dom.js";
import { isOut } from "../board.js";
import { gapOf, nameOf, ordinal, timeLeft } from "../words.js";

/** @import {Session} from "../../play/session.js" */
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
    const round = `${Math.min(stage.round, stage.rounds)} of ${stage.rounds}`;
    setText(stripRound, `${stage.final ? "Final" : "Round"} ${round}`);
    setText(stripPlace, me ? placeWords(board, me) : "Watching");
    setText(stripGap, gapWords(board, me));
    strip.dataset.tone = (me?.toFinal ?? me?.toLeader) > 0 ? "won" : "";
  });
  setInterval(() => setText(stripClock, timeLeft(feed.board, feed.now())), 500);
}

/** @type {(board: Board, me: Entrant) => string} */
function placeWords({ standings, hasResults, stage }, me) {
  if (stage === "final" && !me.finalist) return "Watching";
  const among = stage === "final" ? standings.filter((each) => each.finalist) : standings;
  return hasResults ? `${ordinal(me.place)} of ${among.length}` : `${among.length} players`;
}

/** @type {(board: Board, me: Entrant | undefined) => string} */
function gapWords(board, me) {
  if (me && isOut(me) && (me.finalist || board.stage !== "final")) return "You are out";
  if (me && (me.finalist || board.stage === "qualifying")) return gapOf(board, me);
  const [first, second] = board.standings;
  if (!first) return "";
  return first.place === second?.place ? "The lead is shared" : `${nameOf(first)} leads`;
}
