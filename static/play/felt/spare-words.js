/** Labels that a cramped felt cuts down to their number, wherever a language puts it. */

import { element } from "../../js/dom.js";
import { withNodes } from "../../js/language.js";

/**
 * @param {string} className given to the words, so that a style sheet can hide them
 * @param {number} number
 * @param {(mark: string | number) => string} translate gives the label, with `mark` as its number
 * @returns {(Node | string)[]}
 */
export function withSpareWords(className, number, translate) {
  const digits = document.createTextNode(String(number));
  const pieces = withNodes({ digits }, (marks) => translate(marks.digits));
  if (!pieces.includes(digits)) return pieces;
  return pieces
    .filter(Boolean)
    .map((piece) => (piece === digits ? piece : element("span", className, piece)));
}
