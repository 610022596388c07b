/** Fitting 2 to 200 entrants on a screen that cannot be scrolled. */

import { showRanking } from "../ranking.js";

/** @import {Board} from "../board.js" */

const SMALLEST_SCALE = 0.2;
const SHRINK_BY = 0.93;
// The column must hold everyone above the cut, and the first two below it.
const LEADERS = 9;
const TAIL_COLUMNS = 4;
const TAIL_ROWS = 4;
const PAGE_MS = 6000;

/** Lowers the list's `--scale` until all of it shows. @param {HTMLElement} list */
export function shrinkToFit(list) {
  for (let scale = 1; scale > SMALLEST_SCALE; scale *= SHRINK_BY) {
    list.style.setProperty("--scale", String(scale));
    const last = list.lastElementChild;
    if (!last || last.offsetTop + last.offsetHeight <= list.clientHeight) return;
  }
}

/** The standings: the leaders in a column beside the felt, and the rest under it, taking turns. */
export class Wall {
  #turn = 0;
  /** @type {Board | undefined} */
  #board;
  /** The table that is on show, whose players are picked out. */
  #slug = "";
  #list;

  /** @param {HTMLElement} list */
  constructor(list) {
    this.#list = list;
    setInterval(() => {
      this.#turn += 1;
      if (this.#board && list.offsetParent) this.show(this.#board, this.#slug);
    }, PAGE_MS);
  }

  /** @type {(board: Board, slug: string) => void} */
  show(board, slug) {
    [this.#board, this.#slug] = [board, slug];
    const rest = board.standings.slice(LEADERS);
    const rows = Math.min(Math.ceil(rest.length / TAIL_COLUMNS), TAIL_ROWS);
    const perPage = rows * TAIL_COLUMNS;
    const first = (this.#turn % (Math.ceil(rest.length / perPage) || 1)) * perPage;
    const entrants = [...board.standings.slice(0, LEADERS), ...rest.slice(first, first + perPage)];
    this.#list.parentElement.style.setProperty("--tail-rows", String(rows));
    showRanking(this.#list, board, {
      entrants,
      place(row, index) {
        const inTail = index - LEADERS;
        row.classList.toggle("wall__tail", inTail >= 0);
        row.classList.toggle("wall__on-show", entrants[index].table?.slug === slug);
        row.style.setProperty("--row", String(inTail < 0 ? index : inTail % rows));
        row.style.setProperty("--column", String(inTail < 0 ? 0 : Math.floor(inTail / rows)));
      },
    });
  }
}
