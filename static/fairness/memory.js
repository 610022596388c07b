/**
 * What this browser saw of each shoe while it was live. The room's later word is checked against
 * it, so nothing that was first seen is ever dropped. Where storage is blocked, nothing is kept.
 *
 * @typedef {object} Memory
 * @property {number} at when the commitment was first seen
 * @property {string} commitment
 * @property {boolean} early whether that was before the first round's bets closed
 * @property {number} [created] when the room said that the table was made
 * @property {string} [earlier] the commitment of an earlier table at this address
 * @property {boolean} [seedSent] whether this browser sent a seed, accepted or not
 * @property {string} [changedTo] another commitment that the room showed for the same shoe
 * @property {string[]} [playerSeeds]
 * @property {{seed: string, player: number, round: number}} [bet] made before the shuffle
 * @property {Record<number, string>} [rounds] each as `dealtText` writes it
 * @property {Record<number, Record<number, number>>} [nets] what each of them paid each seat
 * @property {Record<number, Record<number, number[]>>} [behind] and each seat's backers
 */

import { gettext } from "../js/language.js";

const PREFIX = "soft17.shoe.";
const SHOES_KEPT = 200;

/** Who got which card, in order. The dealer is seat 0.
 * @type {(cards: {seat: number, card: string}[]) => string} */
export const dealtText = (cards) => cards.map(({ seat, card }) => `${seat}:${card}`).join(" ");

/** @type {(slug: string, shoe: number) => Memory | null} */
export const recall = (slug, shoe) => read(`${PREFIX}${slug}.${shoe}`);

/**
 * @param {string} slug
 * @param {number} shoe
 * @param {(memory: Memory | null) => Memory | null} change
 */
export function remember(slug, shoe, change) {
  const before = recall(slug, shoe);
  const after = change(before);
  if (!after || JSON.stringify(after) === JSON.stringify(before)) return;
  try {
    if (!before) makeRoom();
    localStorage.setItem(`${PREFIX}${slug}.${shoe}`, JSON.stringify(after));
  } catch {
    // Blocked or full. The check will say that nothing was remembered.
  }
}

/**
 * Whether these notes are of a deleted table, whose address a new one has taken. There is only the
 * room's word for that, so it never covers a shoe that got a seed from this browser or was seen
 * shuffled: a swap gains the room nothing before then, and a table in use cannot be deleted.
 * @param {Memory | null} memory
 * @param {{commitment: string, created: number}} now what the room shows at that address
 */
export function isOfEarlierTable(memory, { commitment, created }) {
  if (!memory || memory.commitment === commitment) return false;
  if (memory.seedSent || memory.bet || memory.playerSeeds || memory.rounds) return false;
  return memory.created ? memory.created < created : memory.at < created;
}

export const earlierTableText = (/** @type {string} */ commitment) =>
  gettext(
    "The room says that this table is new. An earlier one at this address showed the commitment " +
      "%(start)s… This browser sent no seed to that shoe, and saw no card from it.",
    { start: commitment.slice(0, 12) },
  );

/** @type {(key: string) => Memory | null} */
function read(key) {
  try {
    const memory = JSON.parse(localStorage.getItem(key));
    return memory?.commitment ? memory : null;
  } catch {
    return null;
  }
}

function makeRoom() {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
  const newestFirst = keys.map((key) => [key, read(key)?.at ?? 0]).sort((a, b) => b[1] - a[1]);
  for (const [key] of newestFirst.slice(SHOES_KEPT - 1)) localStorage.removeItem(key);
}
