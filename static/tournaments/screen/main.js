/** A tournament's big screen: a scene for each stage, and a moment for each piece of news. */

import { setText } from "../../js/dom.js";
import { gettext } from "../../js/language.js";
import { Connection } from "../../play/connection.js";
import { chatIn } from "../../screen/chat.js";
import { part, screen, showConnection, showName } from "../../screen/frame.js";
import { announce } from "../../screen/moments.js";
import { tournamentUrl } from "../board.js";
import { Feed } from "../feed.js";
import { goTo } from "../going.js";
import { showArrivals } from "../people.js";
import { isOnPodium, showPodium } from "../podium.js";
import { showProgress } from "../progress.js";
import { showRanking } from "../ranking.js";
import {
  bestFanOf,
  earlyEndOf,
  formatOf,
  playerCount,
  stageOf,
  tieOf,
  timeLeft,
  winnersOf,
} from "../words.js";
import { throwConfetti } from "./confetti.js";
import { shrinkToFit, Wall } from "./fitting.js";
import { followNews } from "./news.js";
import { showPlay } from "./play.js";

/** @import {Moment} from "../../screen/moments.js" */
/** @import {Board} from "../board.js" */

const MOST_ARRIVALS = 40; // more names could not be read across a room
const MOST_RUNNERS_UP = 12;
const MOST_ROOMY_TABLES = 6;

const feed = new Feed((trouble) => showConnection(trouble, !trouble));
const wall = new Wall(part.wall);
/** The slug of the table whose felt is on show. */
let onShow = "";
/** @type {(() => void) | undefined} */
let chooseTable;

/** @type {Connection | undefined} */
let waitingChat;

/** The waiting room's chat is that of a table with no seats. @param {Board} board */
function followWaitingChat({ about: { waiting_room: slug } }) {
  if (!slug) return waitingChat?.stop();
  if (waitingChat) return;
  const showChat = chatIn(part.waitingChat);
  function message(/** @type {object} */ received) {
    showChat(received);
    shrinkToFit(part.arrivals);
  }
  // The tournament's own socket reports on the line.
  waitingChat = new Connection(`/ws/tables/${slug}/`, { message, state() {}, blocked() {} });
  waitingChat.start();
}

/** @type {Record<string, (board: Board) => void>} */
const SCENES = {
  waiting(board) {
    const arrivals = board.standings;
    setText(part.plan, formatOf(board));
    const count = arrivals.length ? playerCount(arrivals.length) : gettext("Who is playing?");
    setText(part.count, count);
    // Translators: Only the last 40 players to arrive are named.
    const latest = gettext("The latest %(number)s", { number: MOST_ARRIVALS });
    setText(part.latest, arrivals.length > MOST_ARRIVALS ? latest : "");
    showArrivals(part.arrivals, arrivals.slice(-MOST_ARRIVALS));
    shrinkToFit(part.arrivals);
  },
  qualifying(board) {
    wall.show(board, onShow);
    part.lateJoin.hidden = !board.about.joinable;
    part.tables.hidden = board.about.joinable || board.qualifying.length < 2;
    part.tables.classList.toggle("progress--many", board.qualifying.length > MOST_ROOMY_TABLES);
    showProgress(part.tables, board.qualifying);
    shrinkToFit(part.tables);
  },
  final(board) {
    const entrants = board.standings.filter((each) => each.finalist);
    showRanking(part.finalists, board, { entrants });
    setText(part.tie, board.final.played ? "" : tieOf(board));
  },
  finished(board) {
    const played = board.hasResults;
    setText(part.winner, played ? winnersOf(board).heading : gettext("This tournament is closed"));
    if (!played) return;
    const winners = board.standings.filter(({ place }) => place === 1).length;
    part.winner.classList.toggle("winners__shared", winners > 1);
    part.winner.style.setProperty("--winners", String(winners));
    setText(part.early, earlyEndOf(board));
    showPodium(part.podium, board);
    const rest = board.standings.filter((each) => !isOnPodium(each));
    part.others.hidden = !rest.length;
    part.afresh.hidden = !board.standings.some(({ finalist }) => finalist);
    showRanking(part.runnersUp, board, { entrants: rest.slice(0, MOST_RUNNERS_UP) });
    setText(part.bestFan, bestFanOf(board));
  },
};

/** @type {(board: Board, before?: Board) => void} */
function draw(board, before = board) {
  screen.dataset.stage = board.stage;
  for (const scene of screen.querySelectorAll("[data-scene]")) {
    scene.hidden = !scene.dataset.scene.includes(board.stage);
  }
  screen.toggleAttribute("data-paused", board.paused);
  showName(board.about.name);
  setText(part.stage, stageOf(board));
  setText(part.format, board.paused ? gettext("Play stops after the round in hand.") : "");
  SCENES[board.stage](board);
  if (board.about.next && !before.about.next)
    goTo(`${tournamentUrl(board.about.next)}screen/${location.search}`);
}

function present(/** @type {Moment} */ moment) {
  announce(moment);
  if (moment.kind === "victory") throwConfetti(screen);
}

feed.watch(draw);
feed.watch(followWaitingChat);
// Before the news, which tells of a rising minimum only at the table on show.
feed.watch(({ stage }) => {
  if (stage !== "qualifying" && stage !== "final") return;
  chooseTable ??= showPlay(feed, (slug) => {
    onShow = slug;
    draw(feed.board);
  });
  chooseTable();
});
followNews(feed, () => onShow, present);
addEventListener("resize", () => draw(feed.board));
setInterval(() => setText(part.clock, timeLeft(feed.board, feed.now())), 500);
