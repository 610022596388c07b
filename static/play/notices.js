/**
 * Everything that the page tells a player, in a place of its own that covers nothing. Notices stay
 * until the player acts or dismisses them, or the table withdraws them. Passing news takes turns,
 * each long enough to read.
 */

import { element, parts, redraw } from "../js/dom.js";

/** @import {Session} from "./session.js" */

/** @typedef {{text: string, at: number, readBy: number, link?: Node}} Kept `at` is 0 for the page's own */

const READING_MS = { least: 2500, perCharacter: 45 };
const PLAYING = new Set([
  "sit",
  "join",
  "auto_rebet",
  "bet",
  "bets",
  "bet_behind",
  "add_spot",
  "act",
  "stand_ahead",
  "refill",
  "sit_out",
  "leave",
]);

const root = document.getElementById("notices");
const { kept: keptBox, keptText, dismiss, news } = parts(root);
/** By the server's `kind`, or by their text. @type {Map<string, Kept>} */
const kept = new Map();
/** The first is on show. @type {{text: string, kind: string}[]} */
let queue = [];
let timer = 0;

const readingTime = (/** @type {string} */ text) =>
  READING_MS.least + READING_MS.perCharacter * text.length;

/**
 * Shows passing news in its turn. An error answers a tap, so it goes first.
 * @param {string} text
 * @param {"news" | "error"} [kind]
 */
export function notify(text, kind = "news") {
  if (kind === "error") {
    queue = [{ text, kind }, ...queue.filter((each) => each.text !== text)];
    showNews();
  } else if (![...queue, ...kept.values()].some((each) => each.text === text)) {
    queue.push({ text, kind });
    if (queue.length === 1) showNews();
  }
}

/** Rewords passing news that is on show or waiting. @type {(old: string, text: string) => void} */
export function reword(old, text) {
  const stale = queue.find((each) => each.text === old);
  if (!stale) return;
  stale.text = text;
  if (stale === queue[0]) showNews();
}

function showNews() {
  clearTimeout(timer);
  if (!queue.length) return news.replaceChildren();
  const [{ text, kind }] = queue;
  const notice = element("p", `notice notice--${kind}`, text);
  if (kind === "error") notice.setAttribute("role", "alert");
  news.replaceChildren(notice);
  timer = setTimeout(() => {
    queue.shift();
    showNews();
  }, readingTime(text));
}

/**
 * Shows a notice until the player acts or dismisses it, in place of the last of its kind.
 * @param {string} text
 * @param {{kind?: string, at?: number, link?: Node}} [options]
 */
export function keep(text, { kind = text, at = 0, link } = {}) {
  if (kept.get(kind)?.text === text && kept.get(kind).at === at) return;
  kept.delete(kind);
  kept.set(kind, { text, at, link, readBy: performance.now() + readingTime(text) });
  showKept();
}

export const isKept = (/** @type {string} */ kind) => kept.has(kind);

/** Takes away the notice of this kind, which has stopped being true. */
export const withdraw = (/** @type {string} */ kind) =>
  forget((notice) => notice === kept.get(kind));

function forget(/** @type {(notice: Kept) => boolean} */ isOver) {
  for (const [kind, notice] of kept) if (isOver(notice)) kept.delete(kind);
  showKept();
}

function showKept() {
  const texts = [...kept.values()].map(({ text }) => text);
  keptBox.hidden = !texts.length;
  redraw(keptText, texts, () =>
    [...kept.values()].map(({ text, link }) =>
      link ? element("p", "notice__offer", text, link) : element("p", "", text),
    ),
  );
}

/** @param {Session} session */
export function setUpNotices(session) {
  new MutationObserver(() => {
    const shown = root.querySelector(".notice:not([hidden])");
    root.closest(".bar").classList.toggle("bar--with-notice", Boolean(shown));
  }).observe(root, { subtree: true, childList: true, attributeFilter: ["hidden"] });
  for (const message of [...keptText.children]) keep(message.textContent);
  for (const message of [...news.children]) notify(message.textContent);

  let dismissedUpTo = 0;
  const take = (/** @type {{text: string, kind: string, at: number}} */ notice) =>
    notice.at > dismissedUpTo && keep(notice.text, notice);
  function putAway(/** @type {Kept[]} */ notices) {
    forget((notice) => notices.includes(notice));
    const latest = Math.max(...notices.map(({ at }) => at));
    if (latest <= dismissedUpTo) return;
    dismissedUpTo = latest;
    session.sendQuietly({ type: "dismiss", up_to: latest });
  }

  dismiss.addEventListener("click", () => putAway([...kept.values()]));
  session.on("blocked", (fault) => {
    if (fault) keep(fault, { kind: "blocked" });
    else withdraw("blocked");
  });
  session.on("sent", ({ type }) => {
    if (!PLAYING.has(type) || !kept.size) return;
    // One that came just before the tap still gets its time.
    const shown = [...kept.values()];
    const readBy = Math.max(...shown.map((notice) => notice.readBy));
    setTimeout(() => putAway(shown), readBy - performance.now());
  });
  session.on("message", ({ type, notices }) => {
    if (type !== "snapshot") return;
    forget(({ at }) => at > 0 && !notices.some((notice) => notice.at === at));
    for (const notice of notices) take(notice);
  });
  // As they land on the felt, for a notice may tell how the round ends.
  session.on("event", (event) => {
    if (event.player !== session.player) return;
    if (event.type === "notice") take(event);
    if (event.type === "notice_withdrawn") withdraw(event.kind);
    if (event.type === "notices_dismissed") forget(({ at }) => at > 0 && at <= event.up_to);
  });
}
