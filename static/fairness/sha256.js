/** SHA-256 (FIPS 180-4) and HMAC (RFC 2104). Browsers withhold their own over plain HTTP. */

const BLOCK = 64;

const PRIMES = [2];
for (let n = 3; PRIMES.length < 64; n++) if (PRIMES.every((prime) => n % prime)) PRIMES.push(n);

// The standard's constants are the first 32 bits of the fractions of these roots.
const fraction = (/** @type {number} */ root) => (root % 1) * 2 ** 32;
export const INITIAL = Int32Array.from(PRIMES.slice(0, 8), (prime) => fraction(Math.sqrt(prime)));
const ROUNDS = Int32Array.from(PRIMES, (prime) => fraction(Math.cbrt(prime)));

/** @type {(word: number, by: number) => number} */
const rotate = (word, by) => (word >>> by) | (word << (32 - by));

/** @type {(message: Uint8Array) => Uint8Array} */
export function sha256(message) {
  const padded = new Uint8Array(Math.ceil((message.length + 9) / BLOCK) * BLOCK);
  const input = new DataView(padded.buffer);
  padded.set(message);
  padded[message.length] = 0x80;
  input.setBigUint64(padded.length - 8, BigInt(message.length * 8));

  const hash = INITIAL.slice();
  const words = new Int32Array(64);
  for (let start = 0; start < padded.length; start += BLOCK) {
    for (let t = 0; t < 16; t++) words[t] = input.getInt32(start + 4 * t);
    absorb(hash, words);
  }
  const digest = new DataView(new ArrayBuffer(32));
  for (const [index, word] of hash.entries()) digest.setInt32(4 * index, word);
  return new Uint8Array(digest.buffer);
}

/**
 * Adds the block in the first 16 of 64 `words` to `hash`. A proof of work needs it to be fast,
 * so it makes no arrays.
 * @type {(hash: Int32Array, words: Int32Array) => void}
 */
export function absorb(hash, words) {
  for (let t = 16; t < 64; t++) {
    const far = words[t - 15];
    const near = words[t - 2];
    const sigma0 = rotate(far, 7) ^ rotate(far, 18) ^ (far >>> 3);
    const sigma1 = rotate(near, 17) ^ rotate(near, 19) ^ (near >>> 10);
    words[t] = words[t - 16] + sigma0 + words[t - 7] + sigma1;
  }
  let { 0: a, 1: b, 2: c, 3: d, 4: e, 5: f, 6: g, 7: h } = hash;
  for (let t = 0; t < 64; t++) {
    const sum0 = rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22);
    const sum1 = rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25);
    const mixed = (h + sum1 + ((e & f) ^ (~e & g)) + ROUNDS[t] + words[t]) | 0;
    const majority = (a & b) ^ (a & c) ^ (b & c);
    h = g;
    g = f;
    f = e;
    e = (d + mixed) | 0;
    d = c;
    c = b;
    b = a;
    a = (mixed + sum0 + majority) | 0;
  }
  hash[0] += a;
  hash[1] += b;
  hash[2] += c;
  hash[3] += d;
  hash[4] += e;
  hash[5] += f;
  hash[6] += g;
  hash[7] += h;
}

/** @type {(key: Uint8Array, message: Uint8Array) => Uint8Array} */
export function hmac(key, message) {
  const block = new Uint8Array(BLOCK);
  block.set(key.length > BLOCK ? sha256(key) : key);
  /** @type {(pad: number, bytes: Uint8Array) => Uint8Array} */
  const keyed = (pad, bytes) => sha256(Uint8Array.of(...block.map((byte) => byte ^ pad), ...bytes));
  return keyed(0x5c, keyed(0x36, message));
}
