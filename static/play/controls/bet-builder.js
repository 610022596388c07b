/**
 * The bets that a player is building, on this screen alone until they are placed. The felt, the
 * Ready button and every way of placing them read one value, `bets`, which has a bet for each spot.
 */

import { MAIN } from "../felt/bets.js";
import { spotsOf } from "../stakes.js";
import { isAwaited } from "./countdown.js";
import { emptyDraft, loadDraft, saveDraft } from "./draft.js";
import {
  NO_BET,
  onEach,
  opening,
  repeat,
  repeatAll,
  roomOn,
  totalOf,
  totalOfAll,
} from "./wager.js";

/** @import {Session} from "../session.js" */
/** @import {Bet, Seat, View} from "../types.js" */
/** @import {Bets, Limits} from "./wager.js" */
/** @import {BetDraft} from "./draft.js" */

export class BetBuilder {
  #draft = emptyDraft(null, 0);
  #session;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    session.on("message", (/** @type {{view?: View}} */ { view }) => view && this.#follow(view));
  }

  /** Whether there are bets to build. Most of what follows makes sense only then. */
  get isOpen() {
    const { view, seat } = this.#session;
    if (view?.phase !== "betting" || !seat || seat.can_refill) return false;
    // A spot that is added after Ready opens the bets again.
    return !seat.bet || isAwaited(this.#session);
  }

  /** Whether the player has changed anything this round. */
  get isChanged() {
    return this.#draft.steps.length > 0;
  }

  /** @returns {Limits} */
  get limits() {
    const { view, seat, spots } = this.#session;
    const { rules, wording } = /** @type {View} */ (view);
    const chips = (seat?.stack ?? 0) + totalOfAll(spots.map(({ bet }) => bet));
    return { rules, sideBets: wording.side_bets, chips };
  }

  /** @returns {Bets} */
  get bets() {
    const { steps, rebet } = this.#draft;
    const { spots, seat } = this.#session;
    const { limits } = this;
    const placed = seat?.bet && betsOf(spots.filter(({ bet }) => bet));
    const built = steps.at(-1) ?? placed ?? rebet?.bets ?? opening(lastBets(spots), limits);
    const kept = bySeat(spots, ({ seat }) => built[seat] ?? NO_BET);
    // A spot that has been added since then starts with the first one's bet.
    const added = spots.map(({ seat }) => seat).filter((seat) => !built[seat]);
    return onEach(kept, added, limits, (_, share) => repeat(Object.values(built)[0], share));
  }

  get total() {
    return totalOfAll(Object.values(this.bets));
  }

  /** The circle that takes the next chip. */
  get circle() {
    const { circle } = this.#draft;
    return this.#session.view?.wording.side_bets.includes(circle) ? circle : MAIN;
  }

  /** The seat that is being bet apart from the player's others, or null. */
  get alone() {
    const { spots } = this.#session;
    const { seat } = this.#draft;
    return spots.length > 1 && spots.some((spot) => spot.seat === seat) ? seat : null;
  }

  /** The seats that take the next chip. */
  get seats() {
    return this.alone ? [this.alone] : this.#session.spots.map(({ seat }) => seat);
  }

  /** For another chip. */
  get hasRoom() {
    const { bets, limits, circle } = this;
    const free = limits.chips - this.total;
    return this.seats.some((seat) =>
      roomOn(bets[seat], circle, { ...limits, chips: totalOf(bets[seat]) + free }),
    );
  }

  /** @param {(bet: Bet, limits: Limits) => Bet} change made to each of `seats` */
  change(change, circle = this.circle) {
    this.#step(onEach(this.bets, this.seats, this.limits, change), circle);
  }

  repeatLast() {
    this.#step(repeatAll(lastBets(this.#session.spots), this.limits), this.circle);
  }

  undo() {
    this.#edit({ steps: this.#draft.steps.slice(0, -1) });
  }

  /** The bets that were placed are about to be taken back, and should open as they were. */
  keepPlaced() {
    if (!this.isChanged) this.#edit({ steps: [betsOf(this.#session.spots)] });
  }

  /** Picking a circle that is already lit switches between that spot alone and all of them. */
  pick(/** @type {number} */ seat, /** @type {string} */ circle) {
    const isLit = circle === this.circle && this.seats.includes(seat);
    const isAlone = isLit ? !this.alone : Boolean(this.alone);
    this.#edit({ circle, seat: isAlone && this.#session.spots.length > 1 ? seat : null });
  }

  #step(/** @type {Bets} */ bets, /** @type {string} */ circle) {
    this.#edit({ steps: [...this.#draft.steps, bets], circle });
  }

  #edit(/** @type {Partial<BetDraft>} */ changes) {
    saveDraft(this.#session.slug, Object.assign(this.#draft, changes));
  }

  /** A draft lasts for its round, unless the table is about to place an automatic rebet instead. */
  #follow(/** @type {View} */ latest) {
    const { slug, player, latestSeat } = this.#session;
    if (latest.round !== this.#draft.round || player !== this.#draft.player) {
      this.#draft = loadDraft(slug, player, latest.round);
    }
    const at = latestSeat?.rebet_at;
    if (at && at !== this.#draft.rebet?.at) {
      const bets = bySeat(spotsOf(latest, player), (spot) => spot.last_bet ?? NO_BET);
      this.#edit({ steps: [], rebet: { at, bets } });
    }
  }
}

/** @type {<T>(spots: Seat[], betOn: (spot: Seat) => T) => Record<number, T>} */
const bySeat = (spots, betOn) => Object.fromEntries(spots.map((spot) => [spot.seat, betOn(spot)]));
const betsOf = (/** @type {Seat[]} */ spots) => bySeat(spots, ({ bet }) => bet ?? NO_BET);
const lastBets = (/** @type {Seat[]} */ spots) => bySeat(spots, (spot) => spot.last_bet);
