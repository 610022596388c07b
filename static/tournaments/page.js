/** A tournament's page. It shows whatever stage it is at, and takes each player to their table. */

import { pageData, parts, setText } from "../js/dom.js";
import { gettext, sentences } from "../js/language.js";
import { setUpInvite } from "../play/panels/invite.js";
import { ignoreSecondTaps } from "../play/second-tap.js";
import { keepAwakeWhile } from "../play/wake-lock.js";
import { tableUrl, tournamentUrl } from "./board.js";
import { Feed } from "./feed.js";
import { fetchTableAhead, goToTable, isNewFinal } from "./going.js";
import { setUpHost } from "./host.js";
import { showArrivals } from "./people.js";
import { showPodium } from "./podium.js";
import { showProgress } from "./progress.js";
import { showRanking } from "./ranking.js";
import { situationOf } from "./situation.js";
import { setUpTakeOver } from "./take-over.js";
import { setUpWaitingChat } from "./waiting-chat.js";
import { bestFanOf, formatOf, playerCount, stageOf, tieOf, timeLeft } from "./words.js";

/** @import {Board} from "./board.js" */

const BETWEEN_OPENINGS_MS = 100; // as in tables/tournaments/storing.py
const SPREAD_MS = 100; // for each entrant, so that they do not all fetch at once

/** @type {number | null} */
const player = pageData("player");
const page = document.getElementById("tournament-page");
const part = parts(page);
const feed = new Feed((trouble) => setText(part.trouble, trouble));

function draw(/** @type {Board} */ board) {
  const { about, stage, standings, hasResults } = board;
  const me = board.entrant(player);
  const [isHost, waiting, over] = [
    about.host === player,
    stage === "waiting",
    stage === "finished",
  ];
  const removed = board.hasRemoved(player);
  const [title, text] = situationOf(board, player);
  page.dataset.stage = stage;
  setText(part.tournamentName, about.name);
  setText(part.stage, stageOf(board));
  setText(part.format, formatOf(board));
  setText(part.title, title);
  setText(part.text, text);
  setText(part.count, playerCount(standings.length));
  const mayGoOn = about.next_state === "waiting" && !removed;
  const toBack = board.isFan(player) && board.tables.find((table) => !table.done);
  const shown = {
    join: about.joinable && !me && !removed,
    withdraw: waiting && Boolean(me),
    watchFinal: stage === "final" && !me?.table && !toBack,
    rebuy: Boolean(me?.rebuyAt),
    back: Boolean(toBack) && !me.rebuyAt,
    bestFan: about.best_fans.length > 0,
    again: over && (mayGoOn || (isHost && !about.next)),
    next: Boolean(about.next) && !mayGoOn,
    broughtAlong: over && Boolean(me) && !isHost && !about.next,
    toClub: about.in_club && over && (isHost || Boolean(me)),
    makeClub: !about.in_club && over && isHost && hasResults,
    invite: about.joinable,
    primer: waiting,
    arrivalsPanel: waiting,
    nobody: !standings.length,
    podium: over && hasResults,
    rankingPanel: !waiting && (hasResults || !over),
    spreadsheet: over,
    tablesPanel: stage === "qualifying",
  };
  for (const [name, on] of Object.entries(shown)) part[name].hidden = !on;
  part.joinButton.classList.toggle("button--primary", !isHost);
  part.again.querySelector("button").classList.toggle("button--primary", !shown.toClub || mayGoOn);
  page.classList.toggle("tournament--inviting", isHost && waiting);
  const nextNote = gettext("The next tournament is open.");
  setText(
    part.againNote,
    about.next ? nextNote : gettext("Everyone who is still here is brought along."),
  );
  const nextIsOver = about.next_state === "finished";
  setText(
    part.next,
    nextIsOver ? gettext("See the next tournament’s result") : gettext("See the next tournament"),
  );
  if (about.next) part.next.href = tournamentUrl(about.next);
  setText(part.code, about.code ?? "");
  setText(part.rankingNote, rankingNote(board));
  if (board.final) part.watchFinal.href = tableUrl(board.final);
  if (shown.rebuy) part.rebuy.href = tableUrl(me.rebuyAt);
  if (toBack) part.back.href = tableUrl(toBack);
  setText(part.bestFan, bestFanOf(board));
  if (shown.podium) showPodium(part.podium, board);
  if (waiting) showArrivals(part.arrivals, standings, player);
  else showRanking(part.ranking, board, { me: player, linked: over });
  showProgress(part.tables, board.qualifying, { linked: true });
}

function rankingNote(/** @type {Board} */ board) {
  const { stage, standings } = board;
  return sentences(
    stage === "finished" && gettext("Pick a name to replay their rounds."),
    standings.some(({ finalist }) => finalist) &&
      gettext("Finalists start afresh, and rank above the rest."),
    standings.some(({ status }) => status === "no_show") &&
      gettext("Anyone who made no bet or decision ranks last."),
    tieOf(board),
  );
}

let isGoing = false;

/** @type {(board: Board, before: Board) => void} */
function follow(board, before) {
  const me = board.entrant(player);
  if (me?.table) {
    // At Start, a big field goes one table at a time, or the rest of the room would have to wait.
    const wait = before.stage === "waiting" ? (me.table.number - 1) * BETWEEN_OPENINGS_MS : 0;
    if (!isGoing) setTimeout(goToTable, wait, me.table, feed, player);
    isGoing = true;
  } else if (isNewFinal(board)) {
    goToTable(board.final, feed, player);
  } else if (board.about.next && !before.about.next) {
    moveTo(board.about.next);
  } else if (board.slug !== before.slug) {
    // The room enters those whom it knew to be here, which misses a phone that was asleep.
    if (me) setTimeout(fetchTableAhead, Math.random() * board.standings.length * SPREAD_MS, board);
    else if (before.entrant(player) && !part.join.hidden) part.join.requestSubmit();
  }
}

/** Makes this the rematch's page. A whole field asking for a new page would have a long wait. */
function moveTo(/** @type {string} */ slug) {
  const old = feed.board.slug;
  for (const name of ["href", "src", "action", "formaction", "value"]) {
    for (const each of document.querySelectorAll(`[${name}*="${old}"]`)) {
      each.setAttribute(name, each.getAttribute(name).replace(old, slug));
    }
  }
  history.replaceState(null, "", tournamentUrl(slug));
  feed.follow(slug);
}

ignoreSecondTaps();
setUpInvite(part.invite);
setUpHost(part.hosting, feed, player, setUpWaitingChat(part.chat, feed, player));
setUpTakeOver(part.takeOver, feed, player);
feed.watch(draw);
feed.watch(follow);
if (feed.board.stage === "waiting" && feed.board.entrant(player)) fetchTableAhead(feed.board);
feed.watch(keepAwakeWhile(() => feed.board.stage !== "finished"));
setInterval(() => setText(part.clock, timeLeft(feed.board, feed.now())), 500);
