/** The chart as a map of what has been mastered. */

import { element, parts, setText } from "../js/dom.js";
import { gettext } from "../js/language.js";

/**
 * @typedef {{text: string, action: string, words: string}} Cell
 * @typedef {{title: string, columns: string[], rows: [string, (Cell | null)[]][]}} Section
 */

const WORDS = {
  // Translators: How well a cell of the strategy chart is known.
  mastered: gettext("Mastered"),
  // Translators: How well a cell of the strategy chart is known.
  learning: gettext("Learning"),
  // Translators: The player answered this wrongly the last time that it was asked.
  missed: gettext("Missed last time"),
  new: gettext("Not asked yet"),
};

const unseen = (text = "") => element("span", "visually-hidden", text);

/**
 * @param {HTMLElement} root
 * @param {Section[]} sections
 * @returns {(mastery: string[]) => void} takes each cell's, in order
 */
export function drawMap(root, sections) {
  const { charts, count, bar } = parts(root);
  charts.append(...sections.map(chart));
  const cells = [...charts.querySelectorAll(".play")];
  return (mastery) => {
    for (const [place, cell] of cells.entries()) {
      cell.dataset.mastery = mastery[place];
      setText(cell.lastChild, `: ${WORDS[mastery[place]]}`);
    }
    const mastered = mastery.filter((each) => each === "mastered").length;
    // Translators: How many of the chart's cells are mastered, such as "12 of 340".
    setText(count, gettext("%(mastered)s of %(all)s", { mastered, all: cells.length }));
    Object.assign(bar, { max: cells.length, value: mastered });
  };
}

function chart(/** @type {Section} */ { title, columns, rows }) {
  const upcards = columns.map((upcard) => heading("col", unseen(`${gettext("Dealer")} `), upcard));
  const lines = rows.map(([label, cells]) =>
    element("tr", "", heading("row", label), ...cells.map(cell)),
  );
  return element(
    "table",
    "chart",
    Object.assign(element("caption", "", title), { dir: document.dir }),
    element(
      "thead",
      "",
      element("tr", "", heading("col", unseen(gettext("Your hand"))), ...upcards),
    ),
    element("tbody", "", ...lines),
  );
}

const heading = (/** @type {string} */ scope, /** @type {(Node | string)[]} */ ...children) =>
  Object.assign(element("th", "", ...children), { scope });

function cell(/** @type {Cell | null} */ shown) {
  if (!shown) return element("td");
  const letters = element("span", "", shown.text);
  letters.setAttribute("aria-hidden", "true");
  return element("td", `play play--${shown.action}`, letters, unseen(shown.words), unseen());
}
