/** The standings as a list whose rows slide when places change, with the line for the final. */

import { formatChips } from "../js/chips.js";
import { element, redraw } from "../js/dom.js";
import { emblemOf } from "../js/emblems.js";
import { gettext, pgettext, withNodes } from "../js/language.js";
import { calm } from "../play/felt/motion.js";
import { isOut } from "./board.js";
import { itemsFor, labelOf } from "./people.js";
import { chipCount } from "./words.js";

/** @import {Board, Entrant} from "./board.js" */

const SLIDE = { duration: 700, easing: "cubic-bezier(0.3, 0, 0.2, 1)" };
const GLOW_MS = 2500;
// Translators: On the line in the standings above which players reach the final.
const CUT = gettext("The cut for the final");
const NOTES = {
  // Translators: The player has run out of chips. One short word.
  out: pgettext("beside a name in the standings", "Out"),
  // Translators: The player has left the tournament. One short word.
  left: pgettext("beside a name in the standings", "Left"),
  no_show: pgettext("beside a name in the standings", "Not playing"),
};

/**
 * @param {HTMLElement} list
 * @param {Board} board
 * @param {object} [options]
 * @param {number | null} [options.me]
 * @param {Entrant[]} [options.entrants] if not everyone is shown
 * @param {boolean} [options.linked] for names that lead to their rounds
 * @param {(row: HTMLElement, index: number) => void} [options.place] lays a row out, before it slides
 */
export function showRanking(list, board, options = {}) {
  const { me, entrants = board.standings, linked = false, place } = options;
  const shown = [...list.children].filter((row) => row.offsetParent);
  const before = new Map(shown.map((row) => [row, [row.offsetLeft, row.offsetTop]]));
  itemsFor(list, entrants).forEach((row, index) => {
    const entrant = entrants[index];
    const lastThrough = board.cut > 0 && entrant === board.standings[board.cut - 1];
    if (before.has(row)) glow(row, entrant.chips - Number(row.dataset.chips));
    row.dataset.chips = String(entrant.chips);
    row.classList.toggle("ranking__through", board.cut > index && !isOut(entrant));
    row.classList.toggle("ranking__cut", lastThrough);
    row.classList.toggle("ranking__below", board.cut > 0 && index >= board.cut);
    row.classList.toggle("ranking__out", isOut(entrant));
    if (entrant.player === me) row.setAttribute("aria-current", "true");
    const cells = {
      place: board.hasResults ? String(entrant.place) : "–",
      note: noteOn(board, entrant),
      link: linked && entrant.rounds ? `${board.url}players/${entrant.player}/` : "",
      lastThrough,
    };
    const { name, number, chips } = entrant;
    redraw(row, [cells, name, number, chips], () => rowOf(entrant, cells));
    place?.(row, index);
  });
  if (!calm.matches) for (const [row, from] of before) slide(row, from);
}

/** @type {(board: Board, entrant: Entrant) => string} */
function noteOn({ stage }, { status, finalist }) {
  if (stage === "qualifying" && status === "done") {
    // Translators: The player has played all their qualifying rounds. One short word.
    return pgettext("beside a name in the standings", "Done");
  }
  if (status === "no_show" && stage !== "qualifying")
    return pgettext("beside a name in the standings", "Did not play");
  if (status in NOTES) return NOTES[status];
  return finalist && stage === "finished"
    ? pgettext("beside a name in the standings", "Finalist")
    : "";
}

function rowOf(/** @type {Entrant} */ entrant, { place, note, link, lastThrough }) {
  const label = labelOf(entrant);
  return [
    element("span", "ranking__place", place),
    emblemOf(entrant.player),
    link ? Object.assign(element("a", "ranking__link", label), { href: link }) : label,
    element("span", "ranking__note", note),
    element("b", "ranking__chips", ...spokenAsChips(entrant.chips)),
    ...(lastThrough ? [element("span", "ranking__line", CUT)] : []),
  ];
}

/** Only the number shows. A screen reader says its unit too. @param {number} amount */
function spokenAsChips(amount) {
  const count = new Text(formatChips(amount));
  return withNodes({ count }, (blanks) => chipCount(amount, blanks))
    .filter(Boolean)
    .map((piece) => (piece === count ? count : element("span", "visually-hidden", piece)));
}

/** @type {(row: HTMLElement, from: number[]) => void} */
function slide(row, [left, top]) {
  const [across, down] = [left - row.offsetLeft, top - row.offsetTop];
  if (!row.offsetParent || !(across || down)) return;
  // From one of the big screen's columns to another, it would fly across the cards.
  row.animate(across ? { opacity: [0, 1] } : { translate: [`0 ${down}px`, "0 0"] }, SLIDE);
}

/** @type {(row: HTMLElement, won: number) => void} */
function glow(row, won) {
  if (!won) return;
  const colour = won > 0 ? "#8ee6ad" : "#ff8a7d";
  const ring = (/** @type {string} */ alpha) => `inset 0 0 0 0.1em ${colour}${alpha}`;
  row.animate({ boxShadow: [ring("cc"), ring("00")] }, GLOW_MS);
}
