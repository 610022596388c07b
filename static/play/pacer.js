/** Hands frames to the felt one at a time, and skips ahead when the screen has fallen behind. */

import { sleep } from "../js/sleep.js";

/** @import {Felt} from "./felt/felt.js" */
/** @import {TableEvent, View} from "./types.js" */
/** @typedef {{events: TableEvent[], view: View, hurried: boolean, wait?: number}} Queued */

// The server's clock waits this long for a screen, and no longer.
const LONGEST_BACKLOG = 12_000;
// A frame this old was held up by a sleeping device or a stalled network.
const OLDEST_FRAME = 4000;

export class Pacer {
  /** @type {Queued[]} */
  #queue = [];
  #version = -1;
  #playing = false;
  /** When the felt should have shown everything received so far, by the server's clock. */
  #busyUntil = 0;
  #felt;
  #now;

  /**
   * @param {Felt} felt
   * @param {() => number} now the server's time
   */
  constructor(felt, now) {
    this.#felt = felt;
    this.#now = now;
    document.addEventListener("visibilitychange", () => this.#catchUp());
  }

  /**
   * @param {{version: number, now: number, view: View}} snapshot
   * @param {number} [notBefore] when to show it, by the server's clock, if not at once
   */
  restart({ version, now, view }, notBefore = 0) {
    this.#catchUp();
    this.#version = version;
    this.#busyUntil = notBefore;
    this.#add({ events: [], view, hurried: true, wait: notBefore - now });
  }

  /** @param {{version: number, now: number, events: TableEvent[], view: View}} frame */
  receive({ version, now, events, view }) {
    if (version <= this.#version) return;
    this.#version = version;
    const behind = this.#busyUntil - now > LONGEST_BACKLOG || this.#now() - now > OLDEST_FRAME;
    const hurried = document.hidden || behind;
    if (hurried) this.#catchUp();
    else {
      const length = events.reduce((sum, event) => sum + event.after, 0);
      this.#busyUntil = Math.max(this.#busyUntil, now) + length;
    }
    this.#add({ events, view, hurried });
  }

  /** Forgets all that is yet to be shown. */
  clear() {
    this.#queue = [];
    this.#catchUp();
  }

  #catchUp() {
    this.#busyUntil = 0;
    for (const frame of this.#queue) frame.hurried = true;
    this.#felt.hurry();
  }

  async #add(/** @type {Queued} */ frame) {
    this.#queue.push(frame);
    if (this.#playing) return;
    this.#playing = true;
    while (this.#queue.length) {
      const next = this.#queue[0];
      if (next.wait > 0) await sleep(next.wait);
      if (next !== this.#queue[0]) continue; // it was cleared meanwhile
      const { events, view, hurried } = this.#queue.shift();
      // The view is the truth: a fault in an animation must not stop the frames behind it.
      await this.#felt.play(events, view, { hurried }).catch((error) => {
        reportError(error);
        this.#felt.show(view);
      });
    }
    this.#playing = false;
  }
}
