/** Fitting 2 to 200 entrants on a screen that cannot be scrolled. */

import { setText } from "../../js/dom.js";
import { gettext } from "../../js/language.js";
import { showRanking } from "../ranking.js";

/** @import {Board} from "../board.js" */

const SMALLEST_SCALE = 0.2;
const SHRINK_BY = 0.93;
// The first column must hold everyone above the cut, and the first below it.
const FEWEST_ROWS = 8;
const MOST_ROWS = 13;
const MOST_COLUMNS = 3;
const PAGE_MS = 8000;

/** Lowers the list's `--scale` until all of it shows. @param {HTMLElement} list */
export function shrinkToFit(list) {
  for (let scale = 1; scale > SMALLEST_SCALE; scale *= SHRINK_BY) {
    list.style.setProperty("--scale", String(scale));
    const last = list.lastElementChild;
    if (!last || last.offsetTop + last.offsetHeight <= list.clientHeight) return;
  }
}

/** The standings in columns. The leaders always show, and a long tail takes turns. */
export class Wall {
  #turn = 0;
  /** @type {Board | undefined} */
  #board;
  #list;
  #note;

  /**
   * @param {HTMLElement} list
   * @param {HTMLElement} note says which part of the tail is on show
   */
  constructor(list, note) {
    this.#list = list;
    this.#note = note;
    setInterval(() => {
      this.#turn += 1;
      if (this.#board && list.offsetParent) this.show(this.#board);
    }, PAGE_MS);
  }

  /** @param {Board} board */
  show(board) {
    this.#board = board;
    const { standings } = board;
    const columns = Math.min(Math.ceil(standings.length / MOST_ROWS), MOST_COLUMNS);
    const rows = Math.min(Math.max(Math.ceil(standings.length / columns), FEWEST_ROWS), MOST_ROWS);
    const perPage = rows * (MOST_COLUMNS - 1);
    const pages = Math.max(Math.ceil((standings.length - rows) / perPage), 1);
    const first = rows + (this.#turn % pages) * perPage;
    const tail = standings.slice(first, first + perPage);
    this.#list.style.setProperty("--rows", String(rows));
    this.#list.dataset.columns = String(columns);
    showRanking(this.#list, board, { entrants: [...standings.slice(0, rows), ...tail] });
    [...this.#list.children].forEach((row, index) => {
      row.classList.toggle("wall__tail", index >= rows);
    });
    const places = {
      top: rows,
      first: first + 1,
      last: first + tail.length,
      total: standings.length,
    };
    // Translators: Which places of the standings are on show.
    const range = gettext("The top %(top)s, and %(first)s to %(last)s of %(total)s", places);
    setText(this.#note, pages > 1 ? range : "");
  }
}
