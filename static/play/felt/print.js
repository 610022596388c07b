/** The small print on the cloth: the table's rules and its pay tables. */

import { element, redraw, setText } from "../../js/dom.js";
import { gettext } from "../../js/language.js";

/** @import {SideGames, View} from "../types.js" */

/**
 * @param {Record<string, HTMLElement>} parts the felt's
 * @param {View} view
 * @param {SideGames} games
 */
export function showPrint(parts, { wording }, games) {
  const { limits, details, coming, side_bets: names } = wording;
  setText(parts.limits, limits);
  const phrases = coming.length
    ? [gettext("From the next round: %(rules)s", { rules: coming[0] }), ...coming.slice(1)]
    : [limits, ...details];
  parts.details.classList.toggle("print__details--news", coming.length > 0);
  redraw(parts.details, phrases, () => phrases.map((text) => element("li", "", text)));
  parts.cloth.toggleAttribute("data-pays", names.length > 0);
  redraw(parts.pays, names, () => names.map((name) => payTable(games[name])));
}

/** @param {SideGames[string]} game */
export function payTable({ title, pays, hands }) {
  const rows = Object.entries(pays).map(([hand, odds]) => {
    const heading = element("th", "", hands[hand]);
    heading.scope = "row";
    // Translators: What a side bet pays, as in "25 to 1".
    return element("tr", "", heading, element("td", "", gettext("%(odds)s to 1", { odds })));
  });
  return element("table", "pays", element("caption", "", title), element("tbody", "", ...rows));
}
