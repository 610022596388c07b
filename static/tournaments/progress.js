/** How far each qualifying table has got. */

import { element, redraw, setText } from "../js/dom.js";
import { pgettext } from "../js/language.js";
import { tableUrl } from "./board.js";
import { roundOf, tableName } from "./words.js";

/** @import {TournamentTable} from "./board.js" */

const DONE = pgettext("a table has played all its rounds", "Done");

/**
 * @param {HTMLElement} list
 * @param {TournamentTable[]} tables
 * @param {{linked?: boolean}} [options] whether a table that is playing can be opened, to watch
 */
export function showProgress(list, tables, { linked = false } = {}) {
  redraw(list, tables.length, () => tables.map((table) => itemOf(table, linked)));
  tables.forEach((table, index) => {
    const item = list.children[index];
    item.style.setProperty("--played", String(table.done ? 1 : table.played / table.rounds));
    item.classList.toggle("progress__done", table.done);
    setText(item.querySelector(".progress__round"), table.done ? DONE : roundOf(table));
    if (table.done) item.firstChild.removeAttribute("href");
  });
}

/** @type {(table: TournamentTable, linked: boolean) => HTMLElement} */
function itemOf(table, linked) {
  const name = element("b", "", tableName(table));
  const box = element("a", "progress__table", name, " ", element("span", "progress__round"));
  if (linked) box.href = tableUrl(table);
  return element("li", "", box);
}
