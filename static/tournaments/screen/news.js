/** The moments of a tournament, found by comparing its board with the one before. */

import { element } from "../../js/dom.js";
import { emblemOf } from "../../js/emblems.js";
import { gettext, ngettext } from "../../js/language.js";
import { labelOf } from "../people.js";
import { outOf } from "../verdict-words.js";
import { chipCount, nameOf, namesOf, pressureOf, tieOf } from "../words.js";

/** @import {Moment} from "../../screen/moments.js" */
/** @import {Board, Entrant} from "../board.js" */
/** @import {Feed} from "../feed.js" */

const START_MS = 3000;
const CUT_MS = 5500; // about as long as the final's table waits before its first bet

/**
 * Tells each moment that happens while this page watches, and none that it only catches up with.
 * @param {Feed} feed
 * @param {() => string} onShow gives the slug of the table on show
 * @param {(moment: Moment) => void} tell
 */
export function followNews(feed, onShow, tell) {
  /** A lead that is shared for a while, and then regained, is no news. @type {number | undefined} */
  let leader;
  /** Tables reach a rise at different times, and it is told once. */
  let minimum = 0;

  /** @type {(board: Board, before: Board) => Moment[]} */
  function momentsOf(board, before) {
    const isSameStage = board.stage === before.stage;
    const previous = isSameStage ? leader : undefined;
    leader = soleLeader(board)?.player ?? previous;
    if (!isSameStage) {
      minimum = 0;
      return changeOfStage(board);
    }
    if (board.stage === "finished") return [];
    const moments = [...arrivals(board, before), ...exits(board, before), ...lead(board, previous)];
    const coming = board.tables.find(({ slug }) => slug === onShow())?.next_minimum ?? 0;
    if (coming <= minimum) return moments;
    minimum = coming;
    return [...moments, { kind: "minimum", heading: pressureOf({ next_minimum: coming }) }];
  }

  feed.watch((board, before) => {
    const moments = momentsOf(board, before); // even if it is old, to know who leads
    if (feed.isNews) moments.forEach(tell);
  });
}

/** @type {(board: Board) => Moment[]} */
function changeOfStage(board) {
  if (board.stage === "qualifying") {
    const heading = gettext("Let’s play!");
    const note = board.about.has_final
      ? ngettext(
          "Top %(count)s reaches the final",
          "Top %(count)s reach the final",
          board.about.final_seats,
        )
      : gettext("Most chips wins");
    return [{ kind: "start", heading, note, changesScene: true, ms: START_MS }];
  }
  if (board.stage === "final") {
    const finalists = board.standings.filter(({ finalist }) => finalist);
    const items = finalists.map((each) => element("li", "", emblemOf(each.player), labelOf(each)));
    const [heading, more] = [gettext("Through to the final"), element("ol", "", ...items)];
    items.forEach((item, index) => {
      item.style.setProperty("--turn", String(index));
    });
    return [{ kind: "cut", heading, more, note: tieOf(board), changesScene: true, ms: CUT_MS }];
  }
  return hasWinner(board) ? [{ kind: "victory", changesScene: true }] : [];
}

const hasWinner = (/** @type {Board} */ { hasResults, standings }) =>
  hasResults && standings[0].status !== "no_show";

const idsOf = (/** @type {Entrant[]} */ entrants) => entrants.map(({ player }) => player);

/** @type {(board: Board, before: Board) => Moment[]} */
function arrivals(board, before) {
  // A guest who signs in comes back under another number, and leaves the count as it was.
  if (board.standings.length <= before.standings.length) return [];
  // In the waiting room their name pops up, and a banner for each of a crowd would fall behind.
  if (board.stage === "waiting") return [{ kind: "arrival" }];
  return board.standings
    .filter(({ player }) => !before.entrant(player))
    .map((each) => {
      const heading = gettext("%(name)s is in", { name: nameOf(each) });
      return { kind: "arrival", heading, players: [each.player] };
    });
}

/** @type {(board: Board, before: Board) => Moment[]} */
function exits(board, before) {
  const wasOut = (/** @type {Entrant} */ { player }) =>
    (before.entrant(player)?.status ?? "out") === "out";
  const out = board.standings.filter((each) => each.status === "out" && !wasOut(each));
  const back = board.standings.filter(
    (each) => each.status === "playing" && before.entrant(each.player)?.status === "out",
  );
  /** @type {Moment[]} */
  const moments = [];
  if (out.length) moments.push({ kind: "knockOut", heading: outOf(out), players: idsOf(out) });
  if (back.length) {
    // Translators: They had run out of chips, and have taken their one new start.
    const heading = gettext("Back in: %(names)s", { names: namesOf(back) });
    moments.push({ kind: "arrival", heading, players: idsOf(back) });
  }
  return moments;
}

/** @type {(board: Board) => Entrant | undefined} */
function soleLeader({ standings: [first, second], hasResults }) {
  return hasResults && first.place !== second?.place ? first : undefined;
}

/** @type {(board: Board, previous: number | undefined) => Moment[]} */
function lead(board, previous) {
  const first = soleLeader(board);
  // The winner is for the podium to name.
  const isOver = !board.cut && board.tables.every(({ played, rounds }) => played >= rounds);
  if (!first || first.player === previous || isOver) return [];
  const heading = gettext("%(name)s takes the lead", { name: nameOf(first) });
  return [{ kind: "leader", heading, note: chipCount(first.chips), players: [first.player] }];
}
