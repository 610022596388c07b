// Playing cards, styled by css/cards.css. A code is rank then suit ("AS", "10H"); null is face down.
//   cardElement("KH")                  a card, as wide as --card-width
//   cardElement("KH", { mini: true })  just a big rank and suit (the class card--mini)
//   paintCard(element, "KH")           change a card in place, as when the hole card turns

import { faceMarkup } from "./card-faces.js";
import { gettext } from "./language.js";

const CODE = /^(10|[2-9AJQK])([SHDC])$/;
/** @type {Record<string, string>} */
const RANK_NAMES = {
  // Translators: The playing card.
  A: gettext("Ace"),
  // Translators: The playing card.
  J: gettext("Jack"),
  // Translators: The playing card.
  Q: gettext("Queen"),
  // Translators: The playing card.
  K: gettext("King"),
};
/** @type {Record<string, (rank: string) => string>} */
const NAMES_BY_SUIT = {
  // Translators: A card's name. The rank is a number from 2 to 10, or Ace, Jack, Queen or King.
  S: (rank) => gettext("%(rank)s of spades", { rank }),
  H: (rank) => gettext("%(rank)s of hearts", { rank }),
  D: (rank) => gettext("%(rank)s of diamonds", { rank }),
  C: (rank) => gettext("%(rank)s of clubs", { rank }),
};

/** @type {(code: string) => {rank: string, suit: string}} */
function readCode(code) {
  const match = CODE.exec(code);
  if (!match) throw new RangeError(`"${code}" is not a card, such as "AS" or "10H".`);
  return { rank: match[1], suit: match[2] };
}

/**
 * @param {string | null} code
 * @returns {string} such as "King of hearts" or "Face-down card"
 */
export function cardName(code) {
  if (!code) return gettext("Face-down card");
  const { rank, suit } = readCode(code);
  return NAMES_BY_SUIT[suit](RANK_NAMES[rank] ?? rank);
}

/**
 * @param {HTMLElement} element
 * @param {string | null} code
 */
export function paintCard(element, code) {
  element.setAttribute("role", "img");
  element.setAttribute("aria-label", cardName(code));
  element.classList.add("card");
  element.classList.toggle("card--back", !code);
  element.dataset.card = code ?? "";
  const face = code ? readCode(code) : null;
  element.innerHTML = face ? faceMarkup(face.rank, face.suit) : "";
}

/**
 * @param {string | null} code
 * @param {{mini?: boolean}} [options]
 * @returns {HTMLElement}
 */
export function cardElement(code, { mini = false } = {}) {
  const element = document.createElement("span");
  paintCard(element, code);
  element.classList.toggle("card--mini", mini);
  return element;
}
