/** The betting controls. Chips build a bet on this screen alone, until Ready places it. */

import { CHIP, chipElement, formatChips } from "../../js/chips.js";
import { element, parts, redraw, setText } from "../../js/dom.js";
import { play } from "../../js/sound.js";
import { MAIN } from "../felt/bets.js";
import { add, allIn, NO_BET, opening, rackFor, repeat, roomOn, totalOf, twice } from "./wager.js";

/** @import {Session} from "../session.js" */
/** @import {Bet, Rules} from "../types.js" */

export class Betting {
  /** @type {Bet[]} each change that the player has made this round, for Undo */
  #steps = [];
  #round = 0;
  #spot = MAIN;
  #session;
  #announce;
  #parts;

  /**
   * @param {HTMLElement} dock
   * @param {Session} session
   * @param {(text: string) => void} announce
   */
  constructor(dock, session, announce) {
    this.#announce = announce;
    this.#session = session;
    this.#parts = parts(dock);
    const { rack, clear, undo, rebet, ready, refill } = this.#parts;
    rack.addEventListener("click", ({ target }) => {
      const chip = target.closest("button");
      if (chip) this.#change(add(this.#bet, this.#spot, chip.value * CHIP, this.#limits));
    });
    clear.addEventListener("click", () => this.#change(NO_BET, MAIN));
    rebet.addEventListener("click", () =>
      this.#change(repeat(session.seat.last_bet, this.#limits)),
    );
    this.#parts.twice.addEventListener("click", () => this.#change(twice(this.#bet, this.#limits)));
    this.#parts.allIn.addEventListener("click", () =>
      this.#change(allIn(this.#bet, this.#limits), MAIN),
    );
    undo.addEventListener("click", () => this.#undo());
    ready.addEventListener("click", () => this.#place());
    this.#parts.autoRebet.addEventListener("click", () =>
      session.tap({ type: "auto_rebet", on: !session.latestSeat.auto_rebet }),
    );
    refill.addEventListener("click", () => session.tap({ type: "refill" }));
    session.felt.root.addEventListener("click", ({ target }) => {
      if (!target.closest(".spot__pick")) return;
      this.#spot = target.closest(".spot").dataset.spot;
      session.refresh();
    });
    session.on("change", () => session.view && this.#draw());
  }

  /** What the player is part-way through, for the status line. */
  get hint() {
    if (!this.#drafting) return "";
    const { rules, chips } = this.#limits;
    if (this.#bet.amount < rules.min_bet * CHIP) {
      return `The smallest bet here is ${formatChips(rules.min_bet * CHIP)}`;
    }
    const title = this.#session.felt.games[this.#spot]?.title;
    if (roomOn(this.#bet, this.#spot, this.#limits)) return title ? `Chips go on ${title}` : "";
    if (chips - totalOf(this.#bet) < CHIP) return "That is all your chips";
    return title ? `${title} cannot be more than your bet` : largestBet(rules);
  }

  get #drafting() {
    const { view, seat } = this.#session;
    return view.phase === "betting" && Boolean(seat) && !seat.bet && !seat.can_refill;
  }

  get #limits() {
    const { view, seat } = this.#session;
    const chips = seat.stack + totalOf(seat.bet);
    return { rules: view.rules, sideBets: view.wording.side_bets, chips };
  }

  get #bet() {
    return this.#steps.at(-1) ?? opening(this.#session.seat.last_bet, this.#limits);
  }

  #change(/** @type {Bet} */ bet, spot = this.#spot) {
    this.#steps.push(bet);
    this.#spot = spot;
    this.#tell();
  }

  #tell() {
    play("chip");
    this.#session.refresh();
    const { amount, side_bets: sides } = this.#bet;
    const stakes = Object.entries(sides).map(
      ([name, stake]) => `, ${this.#session.felt.games[name].title} ${formatChips(stake)}`,
    );
    this.#announce(`Bet ${formatChips(amount)}${stakes.join("")}. ${this.hint}`);
  }

  #undo() {
    const { seat, view } = this.#session;
    if (seat.bet) {
      if (!this.#steps.length) this.#steps.push(seat.bet);
      this.#session.tap({ type: "withdraw", round: view.round });
    } else {
      this.#steps.pop();
      this.#tell();
    }
  }

  #place() {
    const { view } = this.#session;
    const seed = this.#session.seed(view);
    this.#session.tap({ type: "bet", round: view.round, ...this.#bet, seed });
  }

  #draw() {
    const { view, seat, latestSeat, felt } = this.#session;
    const { rack, clear, undo, undoLabel, rebet, ready, readyCost, refill } = this.#parts;
    const { rules } = view;
    if (view.round !== this.#round || rack.dataset.rules !== JSON.stringify(rules)) {
      [this.#round, this.#steps, this.#spot] = [view.round, [], MAIN];
      rack.dataset.rules = JSON.stringify(rules);
    }
    const bet = this.#drafting ? this.#bet : null;
    const placed = view.phase === "betting" ? seat?.bet : null;
    const free = this.#session.ready;
    const open = free && Boolean(bet);

    redraw(rack, rackFor(rules), () => rackFor(rules).map(chipButton));
    for (const chip of rack.children)
      chip.disabled = !open || !roomOn(bet, this.#spot, this.#limits);
    clear.disabled = !open || !bet.amount;
    rebet.disabled = !open || !seat.last_bet;
    const inTurn = view.tournament?.bets_in_turn;
    undo.disabled = !(placed ? free && !inTurn : open && this.#steps.length);
    setText(undoLabel, placed && !inTurn ? "Take back" : "Undo");
    ready.disabled = !open || !this.#session.mayBet || bet.amount < rules.min_bet * CHIP;
    const staked = totalOf(bet ?? placed);
    setText(readyCost, staked ? `${bet ? "bet" : "placed"} ${formatChips(staked)}` : "");
    setText(this.#parts.refillNote, `back to ${formatChips(view.options.refill)} chips, free`);
    refill.disabled = !(free && seat?.can_refill);
    this.#drawRaises(bet, open);
    this.#parts.autoRebet.disabled = !(free && latestSeat) || Boolean(inTurn);
    this.#parts.autoRebet.setAttribute("aria-pressed", String(Boolean(latestSeat?.auto_rebet)));
    felt.offer({ draft: bet && { bet, spot: this.#spot } });
  }

  /** Each says what it would make the bet, and "max" if the table's limit is what stops it. */
  #drawRaises(/** @type {Bet | null} */ bet, /** @type {boolean} */ open) {
    for (const [name, raise] of Object.entries({ twice, allIn })) {
      const raised = bet && raise(bet, this.#limits);
      const isMax = raised?.amount === this.#session.view.rules.max_bet * CHIP;
      const note = isMax ? "max" : raised?.amount ? formatChips(totalOf(raised)) : "";
      this.#parts[name].disabled = !open || raised === bet;
      setText(this.#parts[`${name}Note`], note);
    }
  }
}

const largestBet = (/** @type {Rules} */ { max_bet }) =>
  `The largest bet here is ${formatChips(max_bet * CHIP)}`;

function chipButton(/** @type {number} */ denomination) {
  const button = element("button", "rack__chip", chipElement(denomination));
  Object.assign(button, { type: "button", value: denomination });
  button.setAttribute("aria-label", `Add ${formatChips(denomination * CHIP)}`);
  return button;
}
