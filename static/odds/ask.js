/** Asking the room for odds, which it may still be working out. */

import { sleep } from "../js/sleep.js";

const PAUSE = 1000;
const TOO_OFTEN = 429;
const SERVER_TROUBLE = 500;

/**
 * The JSON at `url`, or null if the room refuses or the answer stops being wanted.
 * @param {string} url
 * @param {() => boolean} isWanted
 * @param {(answer: any) => void} [onTooOften] it asks again afterwards
 * @returns {Promise<any>}
 */
export async function ask(url, isWanted, onTooOften) {
  for (let tries = 1; isWanted(); tries += 1) {
    try {
      // A redirect is to a sign-in page, and counts as a refusal.
      const response = await fetch(url, { redirect: "manual" });
      if (response.ok) return await response.json();
      if (response.status === TOO_OFTEN) onTooOften?.(await response.json());
      else if (response.status < SERVER_TROUBLE) return null;
    } catch {
      // The room is out of reach for the moment.
    }
    await sleep(PAUSE * Math.min(tries, 10));
  }
  return null;
}
