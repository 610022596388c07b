/** A tournament's table: the ordinary page, with the standings and the way to the next stage. */

import "./address.js";
import { parts, setText } from "../../js/dom.js";
import { gettext } from "../../js/language.js";
import { chat, muted, session } from "../../play/main.js";
import { keep, notify } from "../../play/notices.js";
import { confirmFirst } from "../../play/panels/confirm.js";
import { visitorAtLoad } from "../../play/visitor.js";
import { tournamentUrl } from "../board.js";
import { placeButton } from "../button.js";
import { floatReactions } from "../cheers.js";
import { Feed } from "../feed.js";
import { setUpForecast } from "../forecast.js";
import { goTo, goToTable, isNewFinal, noteFinalSeen } from "../going.js";
import { post, setUpHost } from "../host.js";
import { showRanking } from "../ranking.js";
import { setUpTakeOver } from "../take-over.js";
import { formatOf, tieOf, wasInTie } from "../words.js";
import { setUpFan } from "./fan.js";
import { setUpStrip } from "./strip.js";
import { statusAt, tipAt } from "./tips.js";

// Time to read why the table is being left.
const LINGER_MS = 1200;

const { player } = visitorAtLoad;
const feed = new Feed(undefined, { atATable: true });
const dock = parts(document.querySelector(".dock"));
const dialog = document.getElementById("standings");
const panel = parts(dialog);
const tip = document.getElementById("tip");

session.hooks.status = (asBacker) => statusAt(session, feed.board, asBacker);
session.hooks.leave = async () => {
  if (!session.seat) return session.send({ type: "leave" }); // a fan loses nothing by it
  const sure = await confirmFirst({
    title: gettext("Leave the tournament?"),
    text: gettext(
      "You will be out for good, and lose your chips. You can go on watching. If you only need a moment, stay: the table bets the minimum for you.",
    ),
    action: gettext("Leave for good"),
  });
  if (sure) session.send({ type: "leave" });
};

/** The table or the address where this visitor belongs now, if it is not here. */
function destination() {
  const { board } = feed;
  const mine = board.entrant(player)?.table;
  if (mine) return mine.slug !== session.slug && mine;
  if (
    board.stage !== "finished" &&
    board.tables.some((each) => each.slug === session.slug && !each.done)
  )
    return false;
  if (board.about.next_state === "waiting" && board.entrant(player))
    return tournamentUrl(board.about.next);
  return isNewFinal(board) ? board.final : board.url;
}

let timer = 0;
function moveOn() {
  if (feed.board.final?.slug === session.slug) noteFinalSeen(session.slug);
  if (timer || !destination()) return;
  timer = setTimeout(() => {
    timer = 0;
    const place = destination();
    if (place.slug) goToTable(place, feed, player);
    else if (place) goTo(place);
  }, LINGER_MS);
}

let hasToldTie = false;
function tellTie() {
  const { board } = feed;
  const isNews = board.final?.slug === session.slug && !board.final.played;
  if (hasToldTie || !isNews || !wasInTie(board, board.entrant(player))) return;
  hasToldTie = true;
  keep(tieOf(board), { kind: "tie" });
}

function drawPanel() {
  const { board } = feed;
  setText(panel.format, formatOf(board));
  const label =
    board.about.host === player ? gettext("Standings and host’s controls") : gettext("Standings");
  setText(document.getElementById("standings-label"), label);
  panel.invitation.hidden = !board.about.joinable;
  if (dialog.open) showRanking(panel.ranking, board, { me: player });
}

session.on("change", () => {
  const { board } = feed;
  dock.joinLate.hidden =
    !board.about.joinable || Boolean(board.entrant(player)) || board.hasRemoved(player);
  dock.resumeHere.hidden = !(board.paused && board.about.host === player);
  dock.onlooker.hidden = !dock.joinLate.hidden;
  if (!session.view) return;
  placeButton(session.felt.root, session.view);
  setText(tip, tipAt(session, board));
  tip.parentElement.classList.toggle("dock--tip", Boolean(tip.textContent));
});
session.on("message", ({ events = [] }) => {
  const heard = events.filter((event) => !muted.has(event.player));
  floatReactions(session.felt, heard, { seated: false });
});
dock.cheers?.addEventListener("click", ({ target }) => {
  const reaction = target.closest("button")?.value;
  if (reaction) session.send({ type: "react", reaction });
});

dock.resumeHere.addEventListener("submit", async (event) => {
  event.preventDefault();
  const problem = await post(dock.resumeHere, dock.resumeHere.action);
  if (problem) notify(problem, "error");
});
session.on(
  "view",
  feed.holdWhile(() => session.latest?.tournament?.played > session.view?.tournament?.played),
);

new MutationObserver(drawPanel).observe(dialog, { attributeFilter: ["open"] });
setUpStrip(document.getElementById("strip"), session, feed);
setUpForecast(document.getElementById("forecast"), session, feed);
setUpFan(tip.parentElement, session, feed);
setUpHost(panel.hosting, feed, player, chat);
setUpTakeOver(dock.takeOver, feed, player);
feed.watch(drawPanel);
feed.watch(moveOn);
feed.watch(tellTie);
feed.watch(() => session.refresh());
