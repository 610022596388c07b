/** The count and the edge, above the felt. The count moves as each card is shown. */

import { formatChips } from "../../js/chips.js";
import { parts, setText } from "../../js/dom.js";
import { gettext } from "../../js/language.js";
import { signed, sumOfTags, trueCount } from "./words.js";

/** @import {View} from "../../play/types.js" */
/** @import {Start} from "./feed.js" */

const UNKNOWN = "…";
const NO_FIGURE = {
  // Translators: The room is too busy to work out this figure. It fills a very narrow cell.
  skipping: gettext("Busy: skipping"),
  // Translators: It fills a very narrow cell.
  too_few: gettext("Too few cards"),
  unavailable: gettext("Unavailable"),
};
// Translators: A figure is being calculated. It fills a very narrow cell.
const WORKING = gettext("Working…");

/**
 * @param {HTMLElement} strip
 * @param {View | null} view
 * @param {Start | null | undefined} start undefined until the room has answered
 * @param {{counts: boolean, edge: boolean, covered: boolean}} shows
 */
export function drawStrip(strip, view, start, { counts, edge, covered }) {
  strip.hidden = start === null || !view || !(counts || edge);
  if (strip.hidden) return;
  const part = parts(strip);
  part.runningCell.hidden = !counts;
  part.trueCell.hidden = !counts || (start ? !start.balanced : part.trueCell.hidden);
  part.estimateCell.hidden = part.exactCell.hidden = !edge;

  const hands = [view.dealer, ...view.seats.flatMap((seat) => seat.hands)];
  const shown = hands.flatMap((hand) => hand?.cards ?? []).filter(Boolean);
  const running = start && start.running + sumOfTags(start.tags, shown);
  const unseen = start && Math.max(start.unseen - shown.length, 1);
  setText(part.running, start ? signed(running) : UNKNOWN);
  setText(part.trueCount, start ? signed(trueCount(running, unseen), 1) : UNKNOWN);
  // A new shoe starts its count while the old one's last cards are still on the felt.
  const lastShoe = counts && view.phase === "betting" ? (start?.last_shoe ?? null) : null;
  part.lastShoeCell.hidden = lastShoe === null;
  setText(part.lastShoe, signed(lastShoe ?? 0));

  part.planCell.hidden = !counts || (start ? !start.plan : part.planCell.hidden);
  setText(part.plan, start?.plan ? formatChips(start.plan.bet) : UNKNOWN);

  // The edge would give away the answer to a question about the count.
  const figures = covered ? null : start?.edge;
  drawEdge(part.estimate, figures?.estimate_pct ?? null, figures ? WORKING : UNKNOWN);
  drawEdge(part.exact, figures?.exact_pct ?? null, NO_FIGURE[figures?.progress] ?? UNKNOWN);
  strip.classList.toggle("count--dealt", view.phase !== "betting");
}

/** @type {(cell: HTMLElement, percent: number | null, otherwise: string) => void} */
function drawEdge(cell, percent, otherwise) {
  setText(cell, percent === null ? otherwise : signed(percent / 100, 2, true));
  cell.classList.toggle("won", percent > 0);
  cell.classList.toggle("count__words", percent === null);
}
