/** Betting behind, in two taps: a player on the felt, then a stake. */

import { CHIP, chipElement, formatChips } from "../../js/chips.js";
import { element, parts, redraw, setText } from "../../js/dom.js";
import { gettext } from "../../js/language.js";
import { play } from "../../js/sound.js";
import { seatAt } from "../felt/advance.js";
import { nameIn } from "../names.js";
import { backerOf, stakeBehind } from "../stakes.js";
import { placeWords, shortOfChips, sittingWords, stakeWords } from "../words.js";
import { stakesFor } from "./wager.js";

/** @import {Session} from "../session.js" */
/** @import {Backer, Seat, View} from "../types.js" */

export class Backing {
  /** Whom the next stake goes behind. @type {{seat: number, player: number} | undefined} */
  #chosen;
  #session;
  #seating;
  #announce;
  #parts;

  /**
   * @param {HTMLElement} dock
   * @param {Session} session
   * @param {{isMove: boolean, ask: (command: {type: string} & Record<string, unknown>) => void}} seating
   * @param {(text: string) => void} announce
   */
  constructor(dock, session, seating, announce) {
    this.#session = session;
    this.#seating = seating;
    this.#announce = announce;
    this.#parts = parts(dock);
    const { stakes, takeBackBehind, repeatBehind, refillBehind } = this.#parts;
    if (!stakes) return; // a visitor with no name
    session.felt.root.addEventListener("click", ({ target, detail }) => {
      const pick = /** @type {Element} */ (target).closest(".seat__back");
      const seat = pick && seatAt(this.#view, Number(pick.parentElement?.dataset.seat));
      if (!seat) return;
      this.#choose(seat);
      // A keyboard's next stop is the stakes.
      if (!detail) stakes.querySelector(":enabled")?.focus();
    });
    stakes.addEventListener("click", (/** @type {Event} */ { target }) => {
      const chip = /** @type {Element} */ (target).closest("button");
      if (!chip || !this.#target) return;
      const amount = Number(chip.value) * CHIP;
      this.#place({ seat: this.#target.seat, amount, repeat: this.#bet?.repeat });
    });
    takeBackBehind.addEventListener("click", () => this.#withdraw());
    repeatBehind.addEventListener("click", () => this.#switchRepeat());
    refillBehind.addEventListener("click", () => session.tap({ type: "refill" }));
    session.on("accepted", (/** @type {any} */ command) => this.#confirm(command));
    session.on("change", () => session.view && this.#draw());
  }

  /** For the status line, or "" for someone who is only watching. */
  get status() {
    const view = this.#view;
    const { backer } = this.#session;
    const stake = backer && stakeBehind(backer, view);
    const [target, bet] = [this.#target, this.#bet];
    const isNewChoice = this.#chosen && ![stake?.seat, bet?.seat].includes(target?.seat);
    if (stake && !isNewChoice) return stakeWords(stake, view);
    if (backer?.can_refill) return shortOfChips(backer.stack, view.rules);
    if (!target || (bet && !isNewChoice)) return "";
    const name = nameIn(target, view.seats);
    return gettext("Choose a stake to bet behind %(name)s", { name });
  }

  /** The controls are drawn only once there is one. */
  get #view() {
    return /** @type {View} */ (this.#session.view);
  }

  get #isOffered() {
    const { seat, hooks } = this.#session;
    const isAllowed = this.#view.can_bet_behind && (hooks.mayBack?.() ?? true);
    return Boolean(this.#parts.stakes && isAllowed && !seat);
  }

  /** On the coming deal. It is shown at once, though the felt may be a round behind. */
  get #bet() {
    return backerOf(this.#session.latest, this.#session.player)?.bet;
  }

  /** The seat that a stake would go behind. @returns {Seat | undefined} */
  get #target() {
    const wanted = this.#chosen ?? this.#bet ?? this.#session.backer?.playing;
    const seat = wanted && this.#isOffered ? seatAt(this.#view, wanted.seat) : undefined;
    return this.#chosen && this.#chosen.player !== seat?.player ? undefined : seat;
  }

  /** While a round is being played, a bet behind is for the next. */
  get #round() {
    const { phase, round } = this.#session.latest ?? this.#view;
    return phase === "betting" ? round : round + 1;
  }

  #choose(/** @type {Seat} */ { seat, player }) {
    const session = this.#session;
    this.#chosen = { seat, player };
    // This brings their chips to the table. Only a stake may cost them a seat at another.
    if (!session.backer && !this.#seating.isMove) session.send({ type: "stand_behind" });
    session.refresh();
    this.#announce(this.status);
  }

  #place(/** @type {Backer["bet"]} */ bet) {
    this.#seating.ask({ type: "bet_behind", round: this.#round, ...bet });
  }

  #withdraw() {
    this.#session.tap({ type: "withdraw", round: this.#round });
  }

  #switchRepeat() {
    const bet = this.#bet;
    const latest = bet ?? this.#session.backer?.playing;
    // Stopped during a round, it must not leave one more bet waiting.
    if (bet?.repeat && this.#session.latest?.phase !== "betting") this.#withdraw();
    else if (latest)
      this.#place({ seat: latest.seat, amount: latest.amount, repeat: !bet?.repeat });
  }

  #confirm(/** @type {any} */ command) {
    if (command.type === "leave") this.#chosen = undefined;
    if (command.type === "bet_behind") {
      play("chip");
      this.#announce(stakeWords(command, this.#view));
    }
  }

  get #note() {
    const view = this.#view;
    const { backer, placeInLine } = this.#session;
    const bet = this.#bet;
    if (this.#target && this.#seating.isMove && !backer) {
      return gettext("Betting here gives up your seat at another table.");
    }
    const isOnFelt = backer && stakeBehind(backer, view);
    const isWaiting = bet && (view.phase !== "betting" || !isOnFelt);
    const phrases = [
      !(this.#target || isOnFelt) && gettext("Tap a player to bet behind their hand"),
      // Translators: "bet" is a phrase such as "25 behind Ann".
      isWaiting && gettext("Next round: %(bet)s", { bet: stakeWords(bet, view) }),
      // A stake on the felt has these beside it.
      backer && !isOnFelt && `${gettext("Stack")} ${formatChips(backer.stack)}`,
      backer?.last && !isOnFelt && sittingWords(backer.net)[0],
      placeInLine && this.status && placeWords(placeInLine),
    ];
    return phrases.filter(Boolean).join(" · ");
  }

  #draw() {
    const view = this.#view;
    const { backer, ready, felt } = this.#session;
    const { watchingSet, behindNote, stakes, takeBackBehind, repeatBehind, refillBehind } =
      this.#parts;
    if (!this.#target) this.#chosen = undefined;
    const [target, bet] = [this.#target, this.#bet];
    // A reload forgets the choice, and a stake brings it back.
    if (target) this.#chosen ??= { seat: target.seat, player: target.player };
    felt.offer({ backing: this.#isOffered ? { seat: target?.seat } : null });
    behindNote.hidden = !this.#isOffered;
    setText(behindNote, this.#isOffered ? this.#note : "");
    watchingSet.classList.toggle("set--behind", Boolean(target));
    if (!target) return;

    const name = nameIn(target, view.seats);
    const amounts = stakesFor(view.rules);
    redraw(stakes, [amounts, name], () => amounts.map((amount) => stakeButton(amount, name)));
    const chips = backer && backer.stack + (stakeBehind(backer, view)?.amount ?? 0);
    for (const chip of stakes.children) {
      const amount = chip.value * CHIP;
      chip.disabled = !ready || amount > (chips ?? amount);
      chip.setAttribute("aria-pressed", String(bet?.seat === target.seat && bet.amount === amount));
    }
    refillBehind.hidden = !backer?.can_refill;
    refillBehind.disabled = !ready;
    takeBackBehind.hidden = !refillBehind.hidden;
    takeBackBehind.disabled = !(ready && bet);
    repeatBehind.disabled = !(ready && (bet || backer?.playing));
    repeatBehind.setAttribute("aria-pressed", String(Boolean(bet?.repeat)));
  }
}

/** @type {(amount: number, name: string) => HTMLElement} */
function stakeButton(amount, name) {
  const button = element("button", "rack__chip", chipElement(amount));
  button.setAttribute("aria-label", gettext("Bet %(amount)s behind %(name)s", { amount, name }));
  return Object.assign(button, { type: "button", value: amount });
}
