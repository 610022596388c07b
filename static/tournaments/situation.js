/** What is happening to one visitor, and what they should do next. */

import { formatChips } from "../js/chips.js";
import { isolateRightToLeft } from "../play/names.js";
import { isOut } from "./board.js";
import { counted, earlyEndOf, gapOf, placeOf, tieOf, wasInTie, winnersOf } from "./words.js";

/** @import {Board, Entrant} from "./board.js" */
/** @typedef {[title: string, text: string]} Situation */

export const WHY_OUT = {
  out: "You are out of chips",
  left: "You left the tournament",
  removed: "The host removed you",
};

/** @type {(board: Board, player: number | null) => Situation} */
export function situationOf(board, player) {
  const me = board.entrant(player);
  const isHost = player === board.about.host;
  if (board.stage === "finished") {
    const [title, text] = atTheEnd(board, me);
    return [title, board.hasResults ? `${text} ${earlyEndOf(board)}`.trim() : text];
  }
  if (board.hasRemoved(player))
    return [WHY_OUT.removed, "You cannot play in this one, but you can watch."];
  if (board.mayTakeOver(player)) return ["The host has gone", takeOverAdvice(board)];
  if (board.stage === "waiting") return beforeTheStart(board, me, isHost);
  const [title, text] = me ? asEntrant(board, me) : asOnlooker(board, isHost);
  const who = isHost ? "You have" : "The host has";
  return [title, board.paused ? `${who} paused play. ${text}` : text];
}

function takeOverAdvice(/** @type {Board} */ { about, paused }) {
  const host = isolateRightToLeft(about.host_name);
  return `${host} has been away for two minutes. You can take over, and ${paused ? "resume play" : "start"}.`;
}

/** @type {(board: Board, me: Entrant | undefined, isHost: boolean) => Situation} */
function beforeTheStart({ about }, me, isHost) {
  const host = isolateRightToLeft(about.host_name);
  if (me && isHost) return ["You’re in", "Press Start when everyone has come."];
  if (me)
    return ["You’re in", `Keep this page open. When ${host} starts, it takes you to a table.`];
  if (isHost) {
    const advice = "Share the link, or put the big screen on a TV. You can play too, or just host.";
    return ["Get everyone in", advice];
  }
  if (!about.joinable) return ["It is full", "You can still watch from this page."];
  return ["Join in", `${host} is hosting. It is blackjack for play money, and most chips wins.`];
}

/** @type {(board: Board, isHost: boolean) => Situation} */
function asOnlooker({ about, stage, paused }, isHost) {
  if (isHost && paused) return ["Paused", "Press Resume when everyone is ready."];
  if (stage === "final") return ["The final is on", "Anyone can watch it."];
  if (isHost) return ["Under way", "It runs to its end by itself. You can watch any table."];
  if (about.joinable) {
    return ["There is still time to join", "You get full chips, and play the rounds that remain."];
  }
  return ["Too late to join this one", "You can follow the standings here, and watch any table."];
}

/** @type {(board: Board, me: Entrant) => Situation} */
function asEntrant(board, me) {
  const place = `${placeOf(board, me).toLowerCase()} of ${board.standings.length}`;
  if (me.table?.final) return ["You are through to the final", "Taking you to your seat…"];
  if (me.table) return [`You are at table ${me.table.number}`, "Taking you to your seat…"];
  if (board.stage === "final") {
    const title = isOut(me) ? WHY_OUT[me.status] : "You missed the final";
    const tie = wasInTie(board, me) ? `${tieOf(board)} ` : "";
    return [title, `${tie}You are ${place}. You can watch the final, chat and cheer.`];
  }
  const next = board.cut ? "Stay here, and you will be taken to the final" : "Stay for the result";
  if (isOut(me)) return [WHY_OUT[me.status], `${next}${board.cut ? " to watch" : ""}.`];
  if (me.status === "no_show") return ["You did not play", `So you rank last. ${next}.`];
  const playing = board.qualifying.filter((table) => !table.done).length;
  const waiting = playing ? `Waiting for ${counted(playing, "table")}. ` : "";
  const gap = gapOf(board, me).toLowerCase();
  return [
    `You finished with ${formatChips(me.chips)}`,
    `For now you are ${place}, ${gap}. ${waiting}${next}.`,
  ];
}

/** @type {(board: Board, me: Entrant | undefined) => Situation} */
function atTheEnd(board, me) {
  if (!board.hasResults) return ["This tournament is closed", "It ended with no result."];
  if (!me) return [winnersOf(board), `${counted(board.standings.length, "player")} took part.`];
  const place = placeOf(board, me);
  if (me.status === "no_show") return ["You did not play", `${winnersOf(board)}.`];
  const others = board.standings.length - 1;
  if (!others) return ["You won!", "You were the only player left."];
  if (place === "1st") return ["You won!", `You beat ${counted(others, "other player")}.`];
  return [`You came ${place.toLowerCase()} of ${board.standings.length}`, `${winnersOf(board)}.`];
}
