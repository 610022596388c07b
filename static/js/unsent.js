/**
 * Requests that the room has yet to answer, kept in this browser until it does. Every page sends
 * what its player's other pages have left, so each request must be safe to send twice.
 *
 * @typedef {{url: string, type: string, body: string}} Unsent a POST, with its content type
 */

const TIMEOUT_MS = 20_000;
// The room has read the request, and would refuse it again.
const HOPELESS = [400, 404];

const { player } = document.body.dataset;
const csrfToken = document.querySelector("[name=csrfmiddlewaretoken]")?.getAttribute("value") ?? "";
const prefix = `soft17.unsent.${player}.`;
const ownKey = `${prefix}${Date.now()}.${Math.random()}`;

/** Replaces what this page leaves to be sent. The room keeps nothing for a visitor with no name.
 * @param {Unsent[]} requests */
export function keepUnsent(requests) {
  try {
    if (player && requests.length) localStorage.setItem(ownKey, JSON.stringify(requests));
    else localStorage.removeItem(ownKey);
  } catch {
    // Storage is blocked or full, so only this page can send them.
  }
}

/** @type {(request: Unsent) => Promise<Response>} */
const send = ({ url, type, body }) =>
  fetch(url, {
    method: "POST",
    headers: { "Content-Type": type, "X-CSRFToken": csrfToken },
    body,
    redirect: "manual",
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });

/** Sends a form at once, without keeping it. @type {(url: string, fields: Record<string, string>) => Promise<Response>} */
export const postForm = (url, fields) =>
  send({ url, type: "application/x-www-form-urlencoded", body: `${new URLSearchParams(fields)}` });

async function sendLeftovers() {
  /** @type {Map<string, any>} */
  const answers = new Map();
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(prefix));
    for (const key of keys.sort()) {
      const kept = localStorage.getItem(key);
      let done = true;
      for (const request of JSON.parse(kept ?? "[]")) {
        const response = await send(request);
        if (response.ok) answers.set(request.url, await response.json());
        done = response.ok || HOPELESS.includes(response.status);
        if (!done) break;
      }
      // Its page may still be open in another tab, and have added to it.
      if (done && localStorage.getItem(key) === kept) localStorage.removeItem(key);
    }
  } catch {
    // Storage is blocked, or the room is out of reach and the next page will try again.
  }
  return answers;
}

/** The room's last answer at each address, once what other pages left has been tried. */
export const leftoversSent = sendLeftovers();
