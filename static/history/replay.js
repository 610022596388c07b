/** Steps through a finished round on a felt, forwards and back. */

/** @import {Felt} from "../play/felt/felt.js" */
/** @import {TableEvent, View} from "../play/types.js" */

// These have nothing to show by themselves, so each goes with the step before or after it.
const LEADS = new Set(["round_started"]);
const FOLLOWS = new Set(["turn_started", "backers_changed"]);
const PAUSES = { dealt: 450, lesson: 3000, other: 1100 };

export class Replay {
  /** The step on show, or on its way. At 0 the bets are down. */
  position = 0;
  playing = false;
  /** Called when either of those changes. */
  onChange = () => {};

  /** @type {TableEvent[][]} */
  #steps;
  #felt;
  #start;
  #shown = Promise.resolve();
  #timer = 0;

  /**
   * @param {Felt} felt
   * @param {{start: View, bets: TableEvent[], events: TableEvent[]}} round
   */
  constructor(felt, { start, bets, events }) {
    this.#felt = felt;
    this.#start = start;
    this.#steps = [bets];
    events.forEach((event, index) => {
      const before = events[index - 1]?.type;
      const payout = event.type === "settled" && before === "settled";
      if (!(payout || FOLLOWS.has(event.type) || LEADS.has(before))) this.#steps.push([]);
      this.#steps.at(-1).push({ ...event, after: 0 });
    });
  }

  get end() {
    return this.#steps.length - 1;
  }

  /** The events of the current step. */
  get step() {
    return this.#steps[this.position];
  }

  /** Pauses at a step. @param {number} position */
  goTo(position) {
    this.playing = false;
    this.#show(Math.min(Math.max(position, 0), this.end));
  }

  playOrPause() {
    if (this.playing) return this.goTo(this.position);
    this.playing = true;
    this.#show(this.position < this.end ? this.position + 1 : 0);
  }

  #show(/** @type {number} */ position) {
    const animated = position === this.position + 1;
    this.position = position;
    this.playing &&= position < this.end;
    clearTimeout(this.#timer);
    this.onChange();
    this.#felt.hurry();
    const shown = this.#shown.then(async () => {
      if (shown !== this.#shown) return;
      // Every step is built up from the start, so going back needs nothing undone.
      const past = this.#steps.slice(0, animated ? position : position + 1).flat();
      this.#felt.show(this.#start);
      await this.#felt.play(structuredClone(past), undefined, { hurried: true });
      if (animated) await this.#felt.play(structuredClone(this.#steps[position]));
      if (shown !== this.#shown || !this.playing) return;
      const kind = this.step.some(({ lesson }) => lesson) ? "lesson" : this.step.at(-1).type;
      const pause = PAUSES[kind] ?? PAUSES.other;
      this.#timer = setTimeout(() => this.#show(position + 1), pause);
    });
    this.#shown = shown;
  }
}
