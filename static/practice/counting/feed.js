/** Asks the room for the count as each round begins, ahead of the cards on the felt. */

import { sleep } from "../../js/sleep.js";
import { ask } from "../../odds/ask.js";

/** @import {Session} from "../../play/session.js" */
/**
 * As docs/developers/http.md describes it.
 * @typedef {object} Start
 * @property {number} shoe
 * @property {number} round
 * @property {string | null} system
 * @property {boolean} balanced
 * @property {Record<string, number>} tags
 * @property {number} running
 * @property {number} unseen
 * @property {number | null} last_shoe
 * @property {Edge | null} edge
 * @property {{ramp: string, bet: number, steps: string[]} | null} plan
 */
/** @typedef {{progress: string, exact_pct: ?number, estimate_pct: ?number, again: number}} Edge */

const ROUNDS_KEPT = 4;

export class CountFeed {
  /** @type {(start: Start) => void} */
  onChange = () => {};

  /** The newest last. @type {Start[]} */
  #starts = [];
  #askedFor = "";
  #askings = 0;
  #session;
  #url;
  #wantsEdge;

  /**
   * @param {Session} session
   * @param {string} url
   * @param {() => boolean} wantsEdge
   */
  constructor(session, url, wantsEdge) {
    this.#session = session;
    this.#url = url;
    this.#wantsEdge = wantsEdge;
    session.on("message", ({ type, view }) => {
      if (!view) return;
      const now = JSON.stringify([view.shoe.number, view.round, view.rules]);
      const isOff = this.newest?.system === null;
      if (type === "snapshot" || (now !== this.#askedFor && !isOff)) this.askAgain();
      this.#askedFor = now;
    });
    session.on("event", ({ type }) => type === "discards_reshuffled" && this.askAgain());
  }

  /** @returns {Start | undefined} */
  get newest() {
    return this.#starts.at(-1);
  }

  /** For the round on the felt. Null while not counting. @returns {Start | null | undefined} */
  get shown() {
    if (!this.newest?.system) return null;
    const { round, shoe } = this.#session.view ?? {};
    return this.#starts.findLast((start) => start.round === round && start.shoe === shoe.number);
  }

  async askAgain() {
    const asking = ++this.#askings;
    const isWanted = () => asking === this.#askings;
    const url = this.#url + (this.#wantsEdge() ? "?edge" : "");
    while (isWanted()) {
      const start = await ask(url, isWanted);
      if (!start || !isWanted()) return;
      this.#starts = [...this.#starts.filter(({ round }) => round !== start.round), start];
      this.#starts = this.#starts.slice(-ROUNDS_KEPT);
      this.onChange(start);
      if (!start.edge?.again) return;
      await sleep(start.edge.again * 1000);
    }
  }
}
