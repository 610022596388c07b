/** The cards to come, fetched well ahead, and the answers on their way to the room. */

import { gettext } from "../js/language.js";
import { sleep } from "../js/sleep.js";
import { keepUnsent, leftoversSent } from "../js/unsent.js";

/**
 * @typedef {{action: string, words: string, worth: string, right: boolean}} Option
 * A card has either a hand and an upcard, or a tray.
 * @typedef {{fact: string, hand: string[], upcard: string, tray: import("./tray.js").Tray,
 *   title: string, note: string, options: Option[], answer: string, lesson: string}} FlashCard
 * @typedef {{now: number, cards: FlashCard[], mastery: string[]}} News
 */

const BETWEEN_REPORTS_MS = 2000;
const TIMEOUT_MS = 20_000;
const TOO_OFTEN = 429;
const SERVER_TROUBLE = 500;
const OFFLINE = gettext("The room cannot be reached. Your answers will be saved when it is back.");
const OUT_OF_DATE = gettext(
  "This page is out of date, and your answers are not being saved. Reload it.",
);

export class CardQueue {
  /** @type {(news: News) => void} */
  onNews = () => {};
  /** Given "" once all is well again. @type {(words: string) => void} */
  onTrouble = () => {};

  /** The first is on show. @type {FlashCard[]} */
  #cards = [];
  /** @type {{fact: string, right: boolean, serial: number}[]} */
  #unsaved = [];
  #serial = 0;
  #clockOffset = 0;
  #reporting = false;
  #hasHadNews = false;
  #url;
  #token;
  #limits;

  /**
   * @param {string} url
   * @param {string} token against cross-site requests
   * @param {News & {again_after: number, most_sent: number}} start
   */
  constructor(url, token, start) {
    this.#url = url;
    this.#token = token;
    this.#limits = start;
    this.#take(start);
    // The page may never run again. The room takes no notice of answers that it gets twice.
    const sendNow = () => this.#unsaved.length && this.#post(this.#batch).catch(() => {});
    addEventListener("pagehide", sendNow);
    document.addEventListener("visibilitychange", () => document.hidden && sendNow());
    this.#report();
  }

  /** @returns {FlashCard | undefined} */
  get current() {
    return this.#cards[0];
  }

  /** Moves on from the current card. One that was missed comes back soon. */
  answer(/** @type {boolean} */ right) {
    const card = this.#cards.shift();
    if (!right) this.#cards.splice(this.#limits.again_after, 0, card);
    this.#serial = Math.max(this.#serial + 1, Date.now() + this.#clockOffset);
    this.#unsaved.push({ fact: card.fact, right, serial: this.#serial });
    this.#keep();
    this.#report();
  }

  /** Leaves the unsaved answers for a later page to send, in case this one cannot. */
  #keep() {
    const size = this.#limits.most_sent;
    const requests = [];
    for (let from = 0; from < this.#unsaved.length; from += size) {
      const body = JSON.stringify({ answers: this.#unsaved.slice(from, from + size), held: [] });
      requests.push({ url: this.#url, type: "application/json", body });
    }
    keepUnsent(requests);
  }

  get #batch() {
    return this.#unsaved.slice(0, this.#limits.most_sent);
  }

  async #report() {
    if (this.#reporting) return;
    this.#reporting = true;
    // An earlier page's answers go first. This page was drawn without them, so it asks for news.
    const leftovers = await leftoversSent;
    while (this.#unsaved.length || (leftovers.size && !this.#hasHadNews)) {
      const answers = this.#batch;
      const { news, refused } = await this.#post(answers).catch(() => ({}));
      // After a refusal nothing more is sent, since the room would refuse that too.
      if (refused) return this.onTrouble(OUT_OF_DATE);
      this.onTrouble(news ? "" : OFFLINE);
      if (news) {
        this.#unsaved.splice(0, answers.length);
        this.#keep();
        this.#hasHadNews = true;
        this.#take(news);
        this.onNews(news);
      }
      await sleep(BETWEEN_REPORTS_MS);
    }
    this.#reporting = false;
  }

  /** @returns {Promise<{news?: News, refused?: boolean}>} */
  async #post(/** @type {object[]} */ answers) {
    const response = await fetch(this.#url, {
      method: "POST",
      headers: { "Content-Type": "application/json", "X-CSRFToken": this.#token },
      body: JSON.stringify({ answers, held: this.#cards.map(({ fact }) => fact) }),
      redirect: "manual",
      keepalive: true,
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    if (response.ok) return { news: await response.json() };
    return { refused: response.status < SERVER_TROUBLE && response.status !== TOO_OFTEN };
  }

  #take(/** @type {News} */ { now, cards }) {
    this.#clockOffset = now - Date.now();
    this.#cards.push(...cards);
  }
}
