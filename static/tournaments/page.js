/** A tournament's page. It shows whatever stage it is at, and takes each player to their table. */

import { pageData, parts, setText } from "../js/dom.js";
import { setUpDialogs } from "../play/panels/dialogs.js";
import { setUpInvite } from "../play/panels/invite.js";
import { ignoreSecondTaps } from "../play/second-tap.js";
import { keepAwakeWhile } from "../play/wake-lock.js";
import { tableUrl, tournamentUrl } from "./board.js";
import { Feed } from "./feed.js";
import { fetchTableAhead, goTo, goToTable, isNewFinal } from "./going.js";
import { setUpHost } from "./host.js";
import { showArrivals } from "./people.js";
import { showPodium } from "./podium.js";
import { showProgress } from "./progress.js";
import { showRanking } from "./ranking.js";
import { situationOf } from "./situation.js";
import { counted, formatOf, nameOf, stageOf, timeLeft } from "./words.js";

/** @import {Board} from "./board.js" */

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
  const barred = about.barred.some(([id]) => id === player);
  const [title, text] = situationOf(board, player, barred);
  page.dataset.stage = stage;
  setText(part.stage, stageOf(board));
  setText(part.format, formatOf(board));
  setText(part.title, title);
  setText(part.text, text);
  setText(part.count, counted(standings.length, "player"));
  const mayGoOn = Boolean(about.next) && !barred && me?.status !== "removed";
  const shown = {
    join: about.joinable && !me && !barred,
    withdraw: waiting && Boolean(me),
    watchFinal: stage === "final" && !me?.table,
    again: over && (isHost || mayGoOn),
    broughtAlong: over && Boolean(me) && !isHost && !about.next && me.status !== "removed",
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
  page.classList.toggle("tournament--inviting", isHost && waiting);
  const nextNote = "The next tournament is open.";
  setText(part.againNote, about.next ? nextNote : "Everyone who is still here is brought along.");
  setText(part.rankingNote, rankingNote(board));
  if (board.final) part.watchFinal.href = tableUrl(board.final);
  if (shown.podium) showPodium(part.podium, board);
  if (waiting) showArrivals(part.arrivals, standings, player);
  else showRanking(part.ranking, board, { me: player, linked: over });
  showProgress(part.tables, board.qualifying, { linked: true });
}

function rankingNote(/** @type {Board} */ { stage, standings }) {
  const lucky = standings.find(({ wonTie }) => wonTie);
  const how = lucky?.wonTie === "draw" ? "in a draw" : "by having been ahead most recently";
  return [
    stage === "finished" && "Pick a name to replay their rounds.",
    standings.some(({ finalist }) => finalist) &&
      "Finalists start afresh, and rank above the rest.",
    lucky && `${nameOf(lucky)} won a tie for the final ${how}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** @type {(board: Board, before: Board) => void} */
function follow(board, before) {
  const me = board.entrant(player);
  if (me?.table) {
    goToTable(me.table, feed, player);
  } else if (isNewFinal(board)) {
    goToTable(board.final, feed, player);
  } else if (board.about.next && !before.about.next) {
    // Only those who are still here are entered, so that nobody is dealt to an empty chair.
    if (me && me.status !== "removed") part.again.requestSubmit();
    else goTo(tournamentUrl(board.about.next));
  }
}

ignoreSecondTaps();
setUpDialogs();
setUpInvite(part.invite);
setUpHost(part.hosting, feed, player);
feed.watch(draw);
feed.watch(follow);
if (feed.board.stage === "waiting" && feed.board.entrant(player)) fetchTableAhead(feed.board);
feed.watch(keepAwakeWhile(() => feed.board.stage !== "finished"));
setInterval(() => setText(part.clock, timeLeft(feed.board, feed.now())), 500);
