/** Counts as counters write them. */

const DECK = 52;

/** Rounded to a tenth just as `System.true_count` is, so the count shown is the count judged. */
export const trueCount = (/** @type {number} */ running, /** @type {number} */ unseen) =>
  Math.round((running * DECK * 10) / unseen) / 10;

/** Such as +3, 0 or −1.5. */
export function signed(/** @type {number} */ count, places = 0) {
  const size = Math.abs(count).toFixed(places);
  if (!Number(size)) return size;
  return `${count > 0 ? "+" : "−"}${size}`;
}

/** What the system's tags, by rank, add up to for these cards. */
export const sumOfTags = (
  /** @type {Record<string, number>} */ tags,
  /** @type {string[]} */ cards,
) => cards.reduce((sum, card) => sum + tags[card.slice(0, -1)], 0);
