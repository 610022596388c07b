/** Lists of entrants that keep each one's element, so that arrivals and overtaking can be seen. */

import { element, redraw } from "../js/dom.js";
import { emblemOf } from "../js/emblems.js";
import { gettext } from "../js/language.js";
import { nameParts } from "../play/names.js";

/** @import {Entrant} from "./board.js" */

/** @param {Entrant} entrant */
export function labelOf({ name, number, bot }) {
  const label = element("span", "entrant", ...nameParts(name, number));
  if (bot) label.append(" ", element("span", "entrant__bot", gettext("Bot")));
  return label;
}

/**
 * Gives `list` an item for each entrant, in order.
 * @param {HTMLElement} list
 * @param {Entrant[]} entrants
 * @returns {HTMLElement[]} the items; a new one is empty
 */
export function itemsFor(list, entrants) {
  const old = new Map([...list.children].map((item) => [Number(item.dataset.player), item]));
  const items = entrants.map(({ player }) => old.get(player) ?? element("li"));
  const kept = new Set(items);
  for (const item of old.values()) if (!kept.has(item)) item.remove();
  items.forEach((item, index) => {
    item.dataset.player = String(entrants[index].player);
    if (list.children[index] !== item) list.insertBefore(item, list.children[index] ?? null);
  });
  return items;
}

/** Who has come. @type {(list: HTMLElement, entrants: Entrant[], me?: number | null) => void} */
export function showArrivals(list, entrants, me) {
  itemsFor(list, entrants).forEach((item, index) => {
    const entrant = entrants[index];
    if (entrant.player === me) item.setAttribute("aria-current", "true");
    redraw(item, [entrant.name, entrant.number], () => [
      emblemOf(entrant.player),
      labelOf(entrant),
    ]);
  });
}
