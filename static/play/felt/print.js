/** What is printed on the cloth: the table's rules and its pay tables. */

import { element, redraw, setText } from "../../js/dom.js";
import { SIDE_HAND_NAMES } from "../words.js";

/** @import {SideGames, View} from "../types.js" */

/**
 * @param {Record<string, HTMLElement>} parts the felt's
 * @param {View} view
 * @param {SideGames} games
 */
export function showPrint(parts, { wording }, games) {
  const { headline, limits, details, coming, side_bets: names } = wording;
  setText(parts.headline, headline.join(" · "));
  setText(parts.limits, limits);
  const phrases = coming.length
    ? [`From the next round: ${coming[0]}`, ...coming.slice(1)]
    : [limits, ...details];
  parts.details.classList.toggle("print__details--news", coming.length > 0);
  redraw(parts.details, phrases, () => phrases.map((text) => element("li", "", text)));
  parts.cloth.toggleAttribute("data-pays", names.length > 0);
  redraw(parts.pays, names, () => names.map((name) => payTable(games[name])));
}

/** @param {SideGames[string]} game */
export function payTable({ title, pays }) {
  const rows = Object.entries(pays).map(([hand, odds]) => {
    const heading = element("th", "", SIDE_HAND_NAMES[hand]);
    heading.scope = "row";
    return element("tr", "", heading, element("td", "", `${odds} to 1`));
  });
  return element("table", "pays", element("caption", "", title), element("tbody", "", ...rows));
}
