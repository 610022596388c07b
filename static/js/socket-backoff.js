/**
 * After refused sockets, Firefox holds the next one back, which looks like a hang. The wait starts
 * at up to 400 ms and grows by half each time, to a minute. It outlasts a reload, so this does too.
 */

const KEY = "soft17.socketBackoff";
const FIRST_WAIT_MS = 400;
const LONGEST_WAIT_MS = 60_000;
// A shorter wait could not be taken for a hang.
const NOTICEABLE_MS = 2000;

let backoff = { wait: 0, until: 0 };
try {
  backoff = JSON.parse(sessionStorage.getItem(KEY)) ?? backoff;
} catch {
  // Storage is blocked, so only this page's refusals are known.
}

function remember(/** @type {number} */ wait) {
  backoff = { wait, until: Date.now() + wait };
  try {
    sessionStorage.setItem(KEY, JSON.stringify(backoff));
  } catch {
    // As above.
  }
}

export const noteRefusal = () =>
  remember(Math.min(backoff.wait * 1.5 || FIRST_WAIT_MS, LONGEST_WAIT_MS));

export const noteOpening = () => remember(0);

// The device's clock may have been set back, so no more than the whole wait can be left.
export const mayBeHeldBack = () =>
  Math.min(backoff.until - Date.now(), backoff.wait) > NOTICEABLE_MS;
