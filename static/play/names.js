/** Players' names. Where two in one list share a name, each gets their number: "Sam #12". */

import { element, nameElement } from "../js/dom.js";
import { gettext } from "../js/language.js";

/** @typedef {{player: number, name: string}} Person */

// As in tables/engine/default_names.py.
const STAND_INS = new Map([
  ["Former player", gettext("Former player")],
  ["Former guest", gettext("Former guest")],
  ["Removed player", gettext("Removed player")],
]);

/** A stand-in is translated, before any number that the room has put after it. */
export const shownName = (/** @type {string} */ name) =>
  name.replace(/^.+?(?= #|$)/, (stored) => STAND_INS.get(stored) ?? stored);

// Going through upper case makes "ß" and "SS" alike too.
const folded = (/** @type {string} */ name) => name.toUpperCase().toLowerCase();

/** " #12", or "" if nobody else has the name. @type {(person: Person, list: Person[]) => string} */
export function numberOf({ player, name }, list) {
  const shared = list.some((each) => each.player !== player && folded(each.name) === folded(name));
  return shared ? ` #${player}` : "";
}

/** The number is apart from the name, so that cutting a long name short leaves it whole.
 * @type {(name: string, number: string) => HTMLElement[]} */
export const nameParts = (name, number) => [
  nameElement(shownName(name)),
  ...(number ? [element("span", "name-number", number)] : []),
];

/** For use in a sentence. @type {(person: Person, list: Person[]) => string} */
export const nameIn = (person, list) =>
  isolateRightToLeft(shownName(person.name)) + numberOf(person, list);

// The blocks that Unicode sets aside for right-to-left scripts.
const RIGHT_TO_LEFT =
  /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;

/** Keeps right-to-left letters from reordering the words and numbers round them. */
export const isolateRightToLeft = (/** @type {string} */ text) =>
  RIGHT_TO_LEFT.test(text) ? `\u2066${text}\u2069` : text;
