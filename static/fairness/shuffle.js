/** The checkable shuffle, version 1, as docs/developers/files.md sets it out. It never changes. */

import { hmac, sha256 } from "./sha256.js";

/** @import {ShoeRecord} from "./check.js" */

const RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"];
export const DECK = [..."CDHS"].flatMap((suit) => RANKS.map((rank) => rank + suit));

const fromText = (/** @type {string} */ text) => new TextEncoder().encode(text);
const fromHex = (/** @type {string} */ hex) =>
  Uint8Array.from(hex.match(/../g), (pair) => Number.parseInt(pair, 16));

/** @type {(serverSeed: string) => string} */
export const commitmentOf = (serverSeed) =>
  Array.from(sha256(fromHex(serverSeed)), (byte) => byte.toString(16).padStart(2, "0")).join("");

/** Every card that the seeds give, in dealing order. @type {(record: ShoeRecord) => string[]} */
export function recompute({ server_seed, decks, player_seeds, discards_reshuffled }) {
  const text = `soft17-shoe-v1|${decks}|${player_seeds.join(",")}`;
  const key = hmac(fromHex(server_seed), fromText(text));
  const cards = shuffled(Array(decks).fill(DECK).flat(), wordsOf(key, 0));
  return [...cards, ...shuffled(cards.slice(0, discards_reshuffled), wordsOf(key, 1))];
}

/** @type {(key: Uint8Array, shuffle: number) => Iterator<number>} */
function* wordsOf(key, shuffle) {
  for (let block = 0; ; block++) {
    const bytes = new DataView(hmac(key, fromText(`${shuffle}:${block}`)).buffer);
    for (let at = 0; at < bytes.byteLength; at += 4) yield bytes.getUint32(at);
  }
}

/** @type {(n: number, words: Iterator<number>) => number} */
export function drawBelow(n, words) {
  // Words past the last whole multiple of n would favour the low numbers.
  const limit = 2 ** 32 - (2 ** 32 % n);
  let word = words.next().value;
  while (word >= limit) word = words.next().value;
  return word % n;
}

/** @type {(cards: string[], words: Iterator<number>) => string[]} */
function shuffled(cards, words) {
  const order = [...cards];
  for (let i = order.length - 1; i > 0; i--) {
    const j = drawBelow(i + 1, words);
    [order[i], order[j]] = [order[j], order[i]];
  }
  return order;
}
