/** Which table the big screen shows: the final, or else the one that matters most to the cut. */

/** @import {Board, TournamentTable} from "../board.js" */
/** @import {Session} from "../../play/session.js" */

// Another table must matter this much more to be worth a change.
const STAYING_POWER = 1.25;

/**
 * @param {Board} board
 * @param {string} onShow the slug of the table that is on show, if any is
 * @returns {TournamentTable | undefined}
 */
export function featuredTable(board, onShow) {
  if (board.final) return board.final;
  const playing = board.tables.filter(({ done, played, rounds }) => !done && played < rounds);
  const worth = (/** @type {TournamentTable} */ table) =>
    nearnessToCut(board, table) * (table.slug === onShow ? STAYING_POWER : 1);
  const [best] = playing.sort((a, b) => worth(b) - worth(a));
  return best ?? board.tables.find(({ slug }) => slug === onShow) ?? board.tables[0];
}

/**
 * The table to change to now, if any. A hand is watched to its end, from a person's first bet.
 * @param {Board} board
 * @param {Pick<Session, "slug" | "view" | "latest">} session at the table on show
 * @param {boolean} hasShownCards there; it does not hop from one empty felt to another
 */
export function nextTable(board, { slug, view, latest }, hasShownCards) {
  const best = featuredTable(board, slug);
  if (best?.slug === slug) return;
  if (!board.tables.some((table) => table.slug === slug)) return best;
  if (!view || view.dealer || latest?.dealer) return;
  const isStarting = !hasShownCards || view.seats.some((seat) => seat.bet && !seat.bot);
  return isStarting && !view.tournament?.over ? undefined : best;
}

/** Each player counts for more the fewer places they are from the line, or with no final, the lead.
 * @type {(board: Board, table: TournamentTable) => number} */
function nearnessToCut({ standings, cut }, table) {
  const line = (cut || 1) - 0.5;
  return standings.reduce(
    (sum, entrant, index) => (entrant.table === table ? sum + 1 / Math.abs(index - line) : sum),
    0,
  );
}
