/** The betting controls: the chips, the buttons beside them, and placing what they have built. */

import { CHIP, chipElement, formatChips } from "../../js/chips.js";
import { element, parts, redraw, setText } from "../../js/dom.js";
import { gettext, ngettext } from "../../js/language.js";
import { play } from "../../js/sound.js";
import { MAIN } from "../felt/bets.js";
import { BetBuilder } from "./bet-builder.js";
import { hintOn, objectionTo, sentencesOn } from "./bet-words.js";
import { add, allIn, NO_BET, onEach, rackFor, totalOfAll, twice } from "./wager.js";

/** @import {Session} from "../session.js" */
/** @import {Bets} from "./wager.js" */

// Translators: Withdraws a placed bet. A tiny button: one or two words of at most 6 letters.
const TAKE_BACK = gettext("Take back");

export class Betting {
  #builder;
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
    const builder = new BetBuilder(session);
    this.#builder = builder;
    const { rack, clear, undo, rebet, ready, refill, autoRebet } = this.#parts;
    /** @type {(area: HTMLElement, selector: string, act: (control: HTMLElement) => void) => void} */
    const onTapWithin = (area, selector, act) =>
      area.addEventListener("click", ({ target }) => {
        const control = target.closest(selector);
        if (control && !session.hooks.beforeBetting?.()) act(control);
      });
    /** @type {(area: HTMLElement, act: (button: HTMLElement) => void) => void} */
    const onTap = (area, act) => onTapWithin(area, "button", act);
    /** @type {(area: HTMLElement, edit: (button: HTMLElement) => void) => void} */
    const onEdit = (area, edit) =>
      onTap(area, (button) => {
        edit(button);
        this.#tell();
      });
    onEdit(rack, ({ value }) =>
      builder.change((bet, limits) => add(bet, builder.circle, value * CHIP, limits)),
    );
    onEdit(clear, () => builder.change(() => NO_BET, MAIN));
    onEdit(rebet, () => builder.repeatLast());
    onEdit(this.#parts.twice, () => builder.change(twice));
    onEdit(this.#parts.allIn, () => builder.change(allIn, MAIN));
    onTap(undo, () => this.#undo());
    onTap(ready, () => this.place());
    onTap(autoRebet, () => this.#switchAutoRebet());
    onTapWithin(session.felt.root, ".spot__pick", (pick) => {
      builder.pick(Number(pick.closest(".seat").dataset.seat), pick.closest(".spot").dataset.spot);
      session.refresh();
      announce(this.hint);
    });
    refill.addEventListener("click", () => session.tap({ type: "refill" }));
    session.on("change", () => session.view && this.#draw());
  }

  /** What the player is part-way through, for the status line. */
  get hint() {
    return hintOn(this.#builder, this.#session);
  }

  /** Places the bets that are shown. A spot with none sits the round out. */
  place() {
    if (!this.#builder.isOpen) return;
    const { view, spots } = this.#session;
    const bets = Object.entries(this.#builder.bets)
      .filter(([, bet]) => bet.amount)
      .map(([seat, bet]) => ({ seat: Number(seat), ...bet }));
    const command = spots.length > 1 ? { type: "bets", bets } : { type: "bet", ...bets[0] };
    return this.#session.tap({ ...command, round: view.round, seed: this.#session.seed(view) });
  }

  /** Whether turning Auto bet on now would stake chips with no tap on Ready. */
  get #autoRebetStakes() {
    const { spots, latestSeat } = this.#session;
    return this.#builder.isOpen && spots.some((spot) => spot.last_bet) && !latestSeat?.auto_rebet;
  }

  #tell() {
    play("chip");
    this.#session.refresh();
    this.#announce([...sentencesOn(this.#builder, this.#session), this.hint].join(" "));
  }

  #undo() {
    if (this.#builder.isOpen) {
      this.#builder.undo();
      this.#tell();
    } else {
      this.#builder.keepPlaced();
      this.#session.tap({ type: "withdraw", round: this.#session.view.round });
    }
  }

  async #switchAutoRebet() {
    const session = this.#session;
    const command = { type: "auto_rebet", on: !session.latestSeat.auto_rebet };
    if (!this.#autoRebetStakes) session.tap(command);
    // The table repeats the last bet that it took, so it must first take the one that is shown.
    else if ((await this.place())?.type === "ack") session.send(command);
  }

  #draw() {
    const { view, seat, spots, latestSeat, felt } = this.#session;
    const { rack, clear, undo, undoLabel, rebet, ready, readyCost, refill } = this.#parts;
    const { rules } = view;
    const bets = this.#builder.isOpen ? this.#builder.bets : null;
    const placed = view.phase === "betting" && !bets ? totalOfAll(spots.map(({ bet }) => bet)) : 0;
    const free = this.#session.ready;
    const open = free && Boolean(bets);

    redraw(rack, rackFor(rules), () => rackFor(rules).map(chipButton));
    for (const chip of rack.children) chip.disabled = !open || !this.#builder.hasRoom;
    clear.disabled = !open || !this.#builder.seats.some((each) => bets[each].amount);
    rebet.disabled = !open || !spots.some((spot) => spot.last_bet);
    const inTurn = view.tournament?.bets_in_turn;
    undo.disabled = !(placed ? free && !inTurn : open && this.#builder.isChanged);
    setText(undoLabel, placed && !inTurn ? TAKE_BACK : gettext("Undo"));
    ready.disabled =
      !open || !this.#session.mayBet || Boolean(objectionTo(this.#builder, felt.games));
    const staked = bets ? this.#builder.total : placed;
    setText(readyCost, staked ? readyNote(staked, !bets) : "");
    setText(this.#parts.refillNote, refillNote(view.options.refill / CHIP));
    refill.disabled = !(free && seat?.can_refill);
    this.#drawRaises(bets, open);
    this.#parts.autoRebet.disabled =
      !(free && latestSeat) || Boolean(inTurn) || (this.#autoRebetStakes && ready.disabled);
    this.#parts.autoRebet.setAttribute("aria-pressed", String(Boolean(latestSeat?.auto_rebet)));
    felt.offer({
      draft: bets && { bets, circle: this.#builder.circle, seat: this.#builder.alone },
    });
  }

  /** Each says what it would make the bet, and "max" if the table's limit is what stops it. */
  #drawRaises(/** @type {Bets | null} */ bets, /** @type {boolean} */ open) {
    for (const [name, raise] of Object.entries({ twice, allIn })) {
      const raised = bets && onEach(bets, this.#builder.seats, this.#builder.limits, raise);
      const most = this.#session.view.rules.max_bet * CHIP;
      const isMax = raised && this.#builder.seats.every((seat) => raised[seat].amount === most);
      const total = totalOfAll(Object.values(raised ?? {}));
      // Translators: Small print on a button: the table's largest bet. At most 5 letters.
      const note = isMax ? gettext("max") : total ? formatChips(total) : "";
      this.#parts[name].disabled = !open || raised === bets;
      setText(this.#parts[`${name}Note`], note);
    }
  }
}

/** @type {(stake: number, isPlaced: boolean) => string} */
function readyNote(stake, isPlaced) {
  const amount = formatChips(stake);
  // Translators: Small print on the Ready button, once the bet has been placed.
  if (isPlaced) return gettext("placed %(amount)s", { amount });
  // Translators: Small print on the Ready button: what pressing it will bet.
  return gettext("bet %(amount)s", { amount });
}

const refillNote = (/** @type {number} */ count) =>
  // Translators: Small print on the Refill button. "free" means that it costs nothing.
  ngettext("back to %(count)s chip, free", "back to %(count)s chips, free", count);

function chipButton(/** @type {number} */ denomination) {
  const button = element("button", "rack__chip", chipElement(denomination));
  Object.assign(button, { type: "button", value: denomination });
  // Translators: Names a chip, which adds this much to the bet.
  button.setAttribute("aria-label", gettext("Add %(amount)s", { amount: denomination }));
  return button;
}
