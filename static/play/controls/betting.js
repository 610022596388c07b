/**
 * The betting controls. Chips build a bet on this screen alone, until it is placed. The felt, the
 * Ready button and every way of placing it read one value, `#bet`.
 */

import { CHIP, chipElement, formatChips } from "../../js/chips.js";
import { element, parts, redraw, setText } from "../../js/dom.js";
import { gettext, ngettext } from "../../js/language.js";
import { play } from "../../js/sound.js";
import { MAIN } from "../felt/bets.js";
import { shortOfChips } from "../words.js";
import { emptyDraft, loadDraft, saveDraft } from "./draft.js";
import {
  add,
  allIn,
  largestSideBet,
  NO_BET,
  opening,
  rackFor,
  repeat,
  roomOn,
  totalOf,
  twice,
} from "./wager.js";

/** @import {Session} from "../session.js" */
/** @import {Bet} from "../types.js" */
/** @import {BetDraft} from "./draft.js" */

// Translators: Withdraws a placed bet. A tiny button: one or two words of at most 6 letters.
const TAKE_BACK = gettext("Take back");

export class Betting {
  #draft = emptyDraft(null, 0);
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
    const { rack, clear, undo, rebet, ready, refill, autoRebet } = this.#parts;
    /** @type {(area: HTMLElement, selector: string, act: (control: HTMLElement) => void) => void} */
    const onTapWithin = (area, selector, act) =>
      area.addEventListener("click", ({ target }) => {
        const control = target.closest(selector);
        if (control && !session.hooks.beforeBetting?.()) act(control);
      });
    /** @type {(area: HTMLElement, act: (button: HTMLElement) => void) => void} */
    const onTap = (area, act) => onTapWithin(area, "button", act);
    onTap(rack, (chip) =>
      this.#change(add(this.#bet, this.#spot, chip.value * CHIP, this.#limits)),
    );
    onTap(clear, () => this.#change(NO_BET, MAIN));
    onTap(rebet, () => this.#change(repeat(session.seat.last_bet, this.#limits)));
    onTap(this.#parts.twice, () => this.#change(twice(this.#bet, this.#limits)));
    onTap(this.#parts.allIn, () => this.#change(allIn(this.#bet, this.#limits), MAIN));
    onTap(undo, () => this.#undo());
    onTap(ready, () => this.place());
    onTap(autoRebet, () => this.#switchAutoRebet());
    onTapWithin(session.felt.root, ".spot__pick", (pick) => {
      this.#edit({ spot: pick.closest(".spot").dataset.spot });
      session.refresh();
    });
    refill.addEventListener("click", () => session.tap({ type: "refill" }));
    session.on("message", ({ view }) => view && this.#followTable());
    session.on("change", () => session.view && this.#draw());
  }

  /** What the player is part-way through, for the status line. */
  get hint() {
    if (!this.#drafting) return "";
    if (this.#objection) return this.#objection;
    const { rules, chips } = this.#limits;
    const title = this.#session.felt.games[this.#spot]?.title;
    if (roomOn(this.#bet, this.#spot, this.#limits)) {
      return title ? gettext("Chips go on %(side_bet)s", { side_bet: title }) : "";
    }
    // A limit is worth telling only to someone who has been adding chips.
    if (!title && !this.#draft.steps.length) return "";
    if (chips - totalOf(this.#bet) < CHIP) return gettext("That is all your chips");
    if (title && largestSideBet(rules) <= this.#bet.amount) {
      return gettext("The largest side bet is %(amount)s", { amount: rules.max_side_bet });
    }
    if (title) return gettext("%(side_bet)s cannot be more than your bet", { side_bet: title });
    return gettext("The largest bet here is %(amount)s", { amount: rules.max_bet });
  }

  /** Places the bet that is shown. */
  place() {
    if (!this.#drafting) return;
    const { view } = this.#session;
    const seed = this.#session.seed(view);
    return this.#session.tap({ type: "bet", round: view.round, ...this.#bet, seed });
  }

  /** Why the bet cannot be placed. New limits never change a bet that the player has built. */
  get #objection() {
    const { rules, sideBets, chips } = this.#limits;
    const bet = this.#bet;
    const withdrawn = Object.keys(bet.side_bets).find((name) => !sideBets.includes(name));
    if (withdrawn) {
      const { title } = this.#session.felt.games[withdrawn];
      return gettext("%(side_bet)s is not offered · change your bet", { side_bet: title });
    }
    if (chips < rules.min_bet * CHIP) return shortOfChips(chips, rules);
    if (bet.amount < rules.min_bet * CHIP) {
      return gettext("The smallest bet here is %(amount)s", { amount: rules.min_bet });
    }
    if (bet.amount > rules.max_bet * CHIP) {
      return gettext("The largest bet here is %(amount)s · change your bet", {
        amount: rules.max_bet,
      });
    }
    if (Math.max(...Object.values(bet.side_bets)) > largestSideBet(rules)) {
      return gettext("The largest side bet is %(amount)s · change your bet", {
        amount: rules.max_side_bet,
      });
    }
    if (totalOf(bet) <= chips) return "";
    return gettext("You have only %(amount)s · change your bet", { amount: formatChips(chips) });
  }

  /** Whether turning Auto bet on now would stake chips with no tap on Ready. */
  get #autoRebetStakes() {
    const { seat, latestSeat } = this.#session;
    return this.#drafting && Boolean(seat.last_bet) && !latestSeat?.auto_rebet;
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
    const { steps, rebet } = this.#draft;
    return steps.at(-1) ?? rebet?.bet ?? opening(this.#session.seat.last_bet, this.#limits);
  }

  get #spot() {
    const { spot } = this.#draft;
    return this.#session.view.wording.side_bets.includes(spot) ? spot : MAIN;
  }

  #edit(/** @type {Partial<BetDraft>} */ changes) {
    saveDraft(this.#session.slug, Object.assign(this.#draft, changes));
  }

  #change(/** @type {Bet} */ bet, spot = this.#spot) {
    this.#edit({ steps: [...this.#draft.steps, bet], spot });
    this.#tell();
  }

  #tell() {
    play("chip");
    this.#session.refresh();
    const { amount, side_bets: sides } = this.#bet;
    const { games } = this.#session.felt;
    const stakes = Object.entries(sides).map(([name, stake]) => {
      const values = { side_bet: games[name].title, amount: formatChips(stake) };
      // Translators: Read aloud: the chips on a side bet, as in "Perfect Pairs 5."
      return gettext("%(side_bet)s %(amount)s.", values);
    });
    // Translators: Read aloud: the size of the bet that is being built. "Bet" is a noun.
    const main = gettext("Bet %(amount)s.", { amount: formatChips(amount) });
    this.#announce([main, ...stakes, this.hint].join(" "));
  }

  #undo() {
    const { seat, view } = this.#session;
    if (seat.bet) {
      if (!this.#draft.steps.length) this.#edit({ steps: [seat.bet] });
      this.#session.tap({ type: "withdraw", round: view.round });
    } else {
      this.#edit({ steps: this.#draft.steps.slice(0, -1) });
      this.#tell();
    }
  }

  async #switchAutoRebet() {
    const session = this.#session;
    const command = { type: "auto_rebet", on: !session.latestSeat.auto_rebet };
    if (!this.#autoRebetStakes) session.tap(command);
    // The table repeats the last bet that it took, so it must first take the one that is shown.
    else if ((await this.place())?.type === "ack") session.send(command);
  }

  /** A draft lasts for its round, unless the table is about to place an automatic rebet instead. */
  #followTable() {
    const { slug, player, latest, latestSeat } = this.#session;
    if (latest.round !== this.#draft.round || player !== this.#draft.player) {
      this.#draft = loadDraft(slug, player, latest.round);
    }
    const at = latestSeat?.rebet_at;
    if (at && at !== this.#draft.rebet?.at) {
      this.#edit({ steps: [], rebet: { at, bet: latestSeat.last_bet } });
    }
  }

  #draw() {
    const { view, seat, latestSeat, felt } = this.#session;
    const { rack, clear, undo, undoLabel, rebet, ready, readyCost, refill } = this.#parts;
    const { rules } = view;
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
    undo.disabled = !(placed ? free && !inTurn : open && this.#draft.steps.length);
    setText(undoLabel, placed && !inTurn ? TAKE_BACK : gettext("Undo"));
    ready.disabled = !open || !this.#session.mayBet || Boolean(this.#objection);
    const staked = totalOf(bet ?? placed);
    setText(readyCost, staked ? readyNote(staked, !bet) : "");
    setText(this.#parts.refillNote, refillNote(view.options.refill / CHIP));
    refill.disabled = !(free && seat?.can_refill);
    this.#drawRaises(bet, open);
    this.#parts.autoRebet.disabled =
      !(free && latestSeat) || Boolean(inTurn) || (this.#autoRebetStakes && ready.disabled);
    this.#parts.autoRebet.setAttribute("aria-pressed", String(Boolean(latestSeat?.auto_rebet)));
    felt.offer({ draft: bet && { bet, spot: this.#spot } });
  }

  /** Each says what it would make the bet, and "max" if the table's limit is what stops it. */
  #drawRaises(/** @type {Bet | null} */ bet, /** @type {boolean} */ open) {
    for (const [name, raise] of Object.entries({ twice, allIn })) {
      const raised = bet && raise(bet, this.#limits);
      const isMax = raised?.amount === this.#session.view.rules.max_bet * CHIP;
      // Translators: Small print on a button: the table's largest bet. At most 5 letters.
      const note = isMax ? gettext("max") : raised?.amount ? formatChips(totalOf(raised)) : "";
      this.#parts[name].disabled = !open || raised === bet;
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
