/** The last few things said at a table, large enough to read across a room. */

import { element, nameElement, redraw } from "../js/dom.js";
import { emblemOf } from "../js/emblems.js";
import { shownName } from "../play/names.js";

/** @import {TableEvent} from "../play/types.js" */

const MOST_LINES = 4;

/**
 * @param {HTMLElement} list
 * @returns {(message: {chat?: TableEvent[], events?: TableEvent[], view?: any}) => void} takes
 *   each message from the table's socket
 */
export function chatIn(list) {
  /** @type {TableEvent[]} */
  let lines = [];
  return ({ chat, events = [], view }) => {
    lines = chat ?? lines;
    for (const event of events) lines = after(lines, event);
    lines = lines.filter(({ reaction }) => !reaction).slice(-MOST_LINES);
    if (view) list.hidden = !view.options.chat;
    redraw(list, lines, () => lines.map(lineOf).reverse());
  };
}

/** @type {(lines: TableEvent[], event: TableEvent) => TableEvent[]} */
function after(lines, event) {
  const { type, player, at, name } = event;
  const others = lines.filter((said) => said.player !== player || said.at !== at);
  if (type === "said") return [...others, event];
  if (type === "unsaid") return others;
  if (type === "barred") return lines.filter((said) => said.player !== player);
  if (type !== "renamed") return lines;
  return lines.map((said) => (said.player === player ? { ...said, name } : said));
}

function lineOf(/** @type {TableEvent} */ { player, name, text }) {
  const words = element("p", "", element("b", "", nameElement(shownName(name))), " ");
  words.append(element("bdi", "", text));
  return element("li", "", emblemOf(player), words);
}
