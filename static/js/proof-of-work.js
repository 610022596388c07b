/** Sends a slowed form again with the lowest hash found. See tables/accounts/proof_of_work.py. */

import { absorb, INITIAL, sha256 } from "../fairness/sha256.js";

const TRIES_BETWEEN_PAINTS = 200_000;

const form = /** @type {HTMLFormElement} */ (document.querySelector("[data-challenge]"));
const { challenge = "", tries, seconds } = form.dataset;

// One padded block: the challenge's hash, then a 32-bit number.
const words = new Int32Array(64);
const digest = new DataView(sha256(new TextEncoder().encode(challenge)).buffer);
for (let t = 0; t < 8; t++) words[t] = digest.getInt32(4 * t);
words[9] = 0x80 << 24;
words[15] = 36 * 8;

const hash = new Int32Array(8);
const until = performance.now() + 1000 * Number(seconds);
const best = { number: 0, hash: Infinity };

/** @param {number} from */
function search(from) {
  const to = from + TRIES_BETWEEN_PAINTS;
  for (let number = from; number < to; number++) {
    words[8] = number;
    hash.set(INITIAL);
    absorb(hash, words);
    if (hash[0] >>> 0 < best.hash) Object.assign(best, { number, hash: hash[0] >>> 0 });
  }
  if (performance.now() < until || best.hash >= 2 ** 32 / Number(tries)) {
    setTimeout(search, 0, to);
  } else {
    form.proof_of_work.value = `${challenge} ${best.number}`;
    form.submit();
  }
}

setTimeout(search, 0, 0);
