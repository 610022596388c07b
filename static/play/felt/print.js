/** The small print on the cloth: the table's rules and its pay tables. */

import { element, redraw, setText } from "../../js/dom.js";
import { gettext } from "../../js/language.js";

/** @import {Rules, SideGames, View} from "../types.js" */

/** @typedef {{title: string, lines: [string, number][]}} PayTable */

// The cloth has room for two tables of this length.
const MOST_LINES = 5;

/**
 * @param {Record<string, HTMLElement>} parts the felt's
 * @param {View} view
 * @param {SideGames} games
 * @param {string} [picked] the circle that takes the player's next chip
 */
export function showPrint(parts, { wording, rules }, games, picked) {
  const { limits, details, coming, side_bets: names } = wording;
  setText(parts.limits, limits);
  const phrases = coming.length
    ? [gettext("From the next round: %(rules)s", { rules: coming[0] }), ...coming.slice(1)]
    : [limits, ...details];
  parts.details.classList.toggle("print__details--news", coming.length > 0);
  redraw(parts.details, phrases, () => phrases.map((text) => element("li", "", text)));
  parts.cloth.toggleAttribute("data-pays", names.length > 0);
  const tables = names.map((name) => payTableOf(name, games, rules));
  const printed = toFit(tables, tables.length === 1 ? tables[0] : tables[names.indexOf(picked)]);
  redraw(parts.pays, printed, () => printed.map(drawPayTable));
}

/** @type {(name: string, games: SideGames, rules: Rules) => PayTable} */
export function payTableOf(name, games, rules) {
  const { title, pays, hands } = games[name];
  const own = Object.entries({ ...pays, ...rules.side_pays?.[name] });
  return { title, lines: own.map(([hand, odds]) => [hands[hand], odds]) };
}

/**
 * Every table, if they fit. Otherwise the chosen one, or else the most that each pays.
 * @type {(tables: PayTable[], chosen: PayTable | undefined) => PayTable[]}
 */
function toFit(tables, chosen) {
  if (tables.length <= 2 && tables.every(({ lines }) => lines.length <= MOST_LINES)) return tables;
  const { title, lines } = chosen ?? {
    // Translators: Above the most that each side bet pays, such as "200 to 1".
    title: gettext("Top prizes"),
    lines: tables.map((each) => [each.title, Math.max(...each.lines.map(([, odds]) => odds))]),
  };
  if (lines.length <= MOST_LINES) return [{ title, lines }];
  const half = Math.ceil(lines.length / 2);
  return [lines.slice(0, half), lines.slice(half)].map((part) => ({ title, lines: part }));
}

/** @param {PayTable} table */
export function drawPayTable({ title, lines }) {
  const rows = lines.map(([hand, odds]) => {
    const heading = element("th", "", hand);
    heading.scope = "row";
    // Translators: What a side bet pays, as in "25 to 1".
    return element("tr", "", heading, element("td", "", gettext("%(odds)s to 1", { odds })));
  });
  return element("table", "pays", element("caption", "", title), element("tbody", "", ...rows));
}
