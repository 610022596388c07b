/**
 * At the instant pace a round is over before it can be read, so its cards stay on the felt while
 * the next bet is already being taken. A learner has as long as they like to read and count them.
 */

import { mode } from "../mode.js";

/** @import {View} from "../types.js" */

export const READING_MS = 3000;

export class Afterimage {
  /** @type {View | null} */
  #ended = null;
  #timer = 0;
  #onFade;

  /** @param {() => void} onFade called when the cards have stayed long enough */
  constructor(onFade) {
    this.#onFade = onFade;
  }

  /** @param {View} view with its results on show */
  keep(view) {
    this.drop();
    this.#ended = structuredClone(view);
  }

  drop() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.#ended = null;
  }

  /** `view` with the kept cards laid over it, or itself if there are none. @param {View} view */
  over(view) {
    if (!this.#ended || view.phase !== "betting") return view;
    if (!this.#mayStay(view)) this.#fadeSoon();
    const { round, dealer, backers, seats } = this.#ended;
    const overlaid = view.seats.map((seat) => {
      const old = seats.find((each) => each.seat === seat.seat && each.player === seat.player);
      // The old net, since the view's has this result in it by now.
      return old ? { ...seat, hands: old.hands, result: old.result, net: old.net } : seat;
    });
    return { ...view, phase: "playing", round, dealer, backers, seats: overlaid };
  }

  /** They would cover the side bets' circles, or be counted into the next shoe. */
  #mayStay(/** @type {View} */ { wording, shoe }) {
    const isSameShoe = shoe.number === this.#ended.shoe.number;
    return mode.teaches && !wording.side_bets.length && isSameShoe;
  }

  #fadeSoon() {
    this.#timer ||= setTimeout(() => {
      this.drop();
      this.#onFade();
    }, READING_MS);
  }
}
