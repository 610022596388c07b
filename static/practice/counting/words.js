/** Counts as counters write them, and as people type them. */

import { formatNumber } from "../../js/language.js";

const DECK = 52;
const ARABIC_DIGITS = "٠١٢٣٤٥٦٧٨٩۰۱۲۳۴۵۶۷۸۹";

/** Rounded to a tenth just as `System.true_count` is, so the count shown is the count judged. */
export const trueCount = (/** @type {number} */ running, /** @type {number} */ unseen) =>
  Math.round((running * DECK * 10) / unseen) / 10;

/** Such as +3, 0 or −1.5, with a true minus sign, which is as wide as a plus. */
export const signed = (/** @type {number} */ count, places = 0, share = false) =>
  formatNumber(count, { places, signed: true, share }).replace("-", "−");

/**
 * NaN if it is not a count. No count reaches a thousand, so in any language a comma is a point.
 * @param {string} typed
 */
export function readCount(typed) {
  const plain = typed
    .normalize("NFKC") // a Chinese keyboard's wide digits and signs
    .replace(/[\s\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]/g, "") // marks of direction too
    .replace(/[\u2010-\u2015\u2212]/g, "-") // dashes, and the minus sign
    .replace(/[,٫،。]/g, ".")
    .replace(/[٠-٩۰-۹]/g, (digit) => String(ARABIC_DIGITS.indexOf(digit) % 10));
  return /^[+-]?(\d{1,3}(\.\d*)?|\.\d+)$/.test(plain) ? Number(plain) : Number.NaN;
}

/** What the system's tags, by rank, add up to for these cards. */
export const sumOfTags = (
  /** @type {Record<string, number>} */ tags,
  /** @type {string[]} */ cards,
) => cards.reduce((sum, card) => sum + tags[card.slice(0, -1)], 0);
