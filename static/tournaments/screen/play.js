/** The big screen's felt in a tournament. It changes tables only between two hands. */

import { setText } from "../../js/dom.js";
import { gettext } from "../../js/language.js";
import { chatIn } from "../../screen/chat.js";
import { part } from "../../screen/frame.js";
import { liveTable } from "../../screen/live-table.js";
import { placeButton } from "../button.js";
import { setUpForecast } from "../forecast.js";
import { pressureOf, tableName } from "../words.js";
import { featuredTable, nextTable } from "./featured.js";
import { shrinkToFit } from "./fitting.js";

/** @import {View} from "../../play/types.js" */
/** @import {Feed} from "../feed.js" */

/**
 * @param {Feed} feed of a tournament that is being played
 * @param {(slug: string) => void} onChange told which table is on show
 * @returns {() => void} what to call with each new board, to change tables if it is time to
 */
export function showPlay(feed, onChange) {
  const session = liveTable(featuredTable(feed.board, "")?.slug ?? "");
  const { root } = session.felt;
  let hasShownCards = false;

  function choose() {
    const { board } = feed;
    if (board.stage !== "qualifying" && board.stage !== "final") return;
    const next = nextTable(board, session, hasShownCards);
    if (!next) return;
    hasShownCards = false;
    session.moveTo(next.slug);
    onChange(next.slug);
  }

  function caption() {
    const { board } = feed;
    const table = board.tables.find(({ slug }) => slug === session.slug);
    const stage = session.view?.tournament;
    root.classList.toggle("felt--changing", !stage);
    part.captionTitle.hidden = !table;
    if (!table) return;
    const { round, rounds } = stage ?? { round: table.played + 1, rounds: table.rounds };
    const which = { round: Math.min(round, rounds), rounds };
    const title = [tableName(table), gettext("Round %(round)s of %(rounds)s", which)];
    setText(part.captionTitle, title.slice(table.final ? 1 : 0).join(" · "));
    setText(part.captionNote, pressureOf(stage ?? {}) || (session.view?.wording.limits ?? ""));
    part.captionNote.classList.toggle("caption__note--warning", Boolean(pressureOf(stage ?? {})));
    if (session.view) placeButton(root, session.view);
  }

  const playedIn = (/** @type {View | null} */ view) => view?.tournament?.played ?? Number.NaN;
  const catchUp = feed.holdWhile(() => playedIn(session.latest) > playedIn(session.view));
  session.on("view", () => {
    catchUp();
    choose();
  });
  session.on("change", () => {
    hasShownCards ||= Boolean(session.view?.dealer);
    caption();
  });
  session.on("message", chatIn(part.chat));
  const panel = /** @type {HTMLElement} */ (document.getElementById("forecast"));
  setUpForecast(panel, session, feed, shrinkToFit);
  feed.watch(caption);
  onChange(session.slug);
  session.start();
  return choose;
}
