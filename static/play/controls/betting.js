/**
 * The betting controls. Chips build a bet on this screen alone, until it is placed. The felt, the
 * Ready button and every way of placing it read one value, `#bets`, which has a bet for each spot.
 */

import { CHIP, chipElement, formatChips } from "../../js/chips.js";
import { element, parts, redraw, setText } from "../../js/dom.js";
import { gettext, ngettext } from "../../js/language.js";
import { play } from "../../js/sound.js";
import { MAIN } from "../felt/bets.js";
import { spotsOf } from "../stakes.js";
import { shortOfChips, spotName } from "../words.js";
import { isAwaited } from "./countdown.js";
import { emptyDraft, loadDraft, saveDraft } from "./draft.js";
import {
  add,
  allIn,
  largestSideBet,
  NO_BET,
  onEach,
  opening,
  rackFor,
  repeat,
  repeatAll,
  roomOn,
  totalOf,
  totalOfAll,
  twice,
} from "./wager.js";

/** @import {Session} from "../session.js" */
/** @import {Bet, Seat} from "../types.js" */
/** @import {Bets, Limits} from "./wager.js" */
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
    onTap(rack, (chip) => this.#change(this.#withChip(chip.value * CHIP)));
    onTap(clear, () =>
      this.#change(
        this.#after(() => NO_BET),
        MAIN,
      ),
    );
    onTap(rebet, () => this.#change(repeatAll(lastBets(session.spots), this.#limits)));
    onTap(this.#parts.twice, () => this.#change(this.#after(twice)));
    onTap(this.#parts.allIn, () => this.#change(this.#after(allIn), MAIN));
    onTap(undo, () => this.#undo());
    onTap(ready, () => this.place());
    onTap(autoRebet, () => this.#switchAutoRebet());
    onTapWithin(session.felt.root, ".spot__pick", (pick) =>
      this.#pick(Number(pick.closest(".seat").dataset.seat), pick.closest(".spot").dataset.spot),
    );
    refill.addEventListener("click", () => session.tap({ type: "refill" }));
    session.on("message", ({ view }) => view && this.#followTable());
    session.on("change", () => session.view && this.#draw());
  }

  /** What the player is part-way through, for the status line. */
  get hint() {
    if (!this.#drafting) return "";
    if (this.#objection) return this.#objection;
    const { rules, chips } = this.#limits;
    const title = this.#session.felt.games[this.#circle]?.title;
    const bet = this.#bets[this.#seats[0]];
    if (this.#hasRoom) {
      return title ? gettext("Chips go on %(side_bet)s", { side_bet: title }) : this.#spotsHint;
    }
    // A limit is worth telling only to someone who has been adding chips.
    if (!title && !this.#draft.steps.length) return "";
    if (chips - this.#total < CHIP) return gettext("That is all your chips");
    if (title && largestSideBet(rules) <= bet.amount) {
      return gettext("The largest side bet is %(amount)s", { amount: rules.max_side_bet });
    }
    if (title) return gettext("%(side_bet)s cannot be more than your bet", { side_bet: title });
    return gettext("The largest bet here is %(amount)s", { amount: rules.max_bet });
  }

  /** Places the bets that are shown. A spot with none sits the round out. */
  place() {
    if (!this.#drafting) return;
    const { view, spots } = this.#session;
    const bets = Object.entries(this.#bets)
      .filter(([, bet]) => bet.amount)
      .map(([seat, bet]) => ({ seat: Number(seat), ...bet }));
    const command = spots.length > 1 ? { type: "bets", bets } : { type: "bet", ...bets[0] };
    return this.#session.tap({ ...command, round: view.round, seed: this.#session.seed(view) });
  }

  /** How to bet spots together or apart. It waits while the last round's net is news. */
  get #spotsHint() {
    const { view, spots, player } = this.#session;
    const alone = spots.find(({ seat }) => seat === this.#alone);
    if (alone) {
      // Translators: "spot" is a label such as "Spot 2 of 3".
      return gettext("%(spot)s · tap it again to bet on all", { spot: spotName(alone, spots) });
    }
    const played = view.last?.seats.filter((each) => each.player === player).length;
    if (spots.length === 1 || (played === spots.length && !this.#draft.steps.length)) return "";
    return gettext("Chips go on every spot · tap one to bet it alone");
  }

  /** Why the bets cannot be placed. New limits never change a bet that the player has built. */
  get #objection() {
    const { chips } = this.#limits;
    const staked = Object.values(this.#bets).filter(totalOf);
    const faults = (staked.length ? staked : [NO_BET]).map((bet) => this.#objectionTo(bet));
    const fault = faults.find(Boolean);
    if (fault || this.#total <= chips) return fault ?? "";
    return gettext("You have only %(amount)s · change your bet", { amount: formatChips(chips) });
  }

  #objectionTo(/** @type {Bet} */ bet) {
    const { rules, sideBets, chips } = this.#limits;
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
  }

  /** Whether turning Auto bet on now would stake chips with no tap on Ready. */
  get #autoRebetStakes() {
    const { spots, latestSeat } = this.#session;
    return this.#drafting && spots.some((spot) => spot.last_bet) && !latestSeat?.auto_rebet;
  }

  get #drafting() {
    const { view, seat } = this.#session;
    if (view.phase !== "betting" || !seat || seat.can_refill) return false;
    // A spot that is added after Ready opens the bets again.
    return !seat.bet || isAwaited(this.#session);
  }

  get #limits() {
    const { view, seat, spots } = this.#session;
    const chips = seat.stack + totalOfAll(spots.map(({ bet }) => bet));
    return { rules: view.rules, sideBets: view.wording.side_bets, chips };
  }

  /** @returns {Bets} */
  get #bets() {
    const { steps, rebet } = this.#draft;
    const { spots, seat } = this.#session;
    const limits = this.#limits;
    const placed = seat.bet && betsOf(spots.filter(({ bet }) => bet));
    const built = steps.at(-1) ?? placed ?? rebet?.bets ?? opening(lastBets(spots), limits);
    const kept = bySeat(spots, ({ seat }) => built[seat] ?? NO_BET);
    // A spot that has been added since then starts with the first one's bet.
    const added = spots.map(({ seat }) => seat).filter((seat) => !built[seat]);
    return onEach(kept, added, limits, (_, share) => repeat(Object.values(built)[0], share));
  }

  get #total() {
    return totalOfAll(Object.values(this.#bets));
  }

  get #circle() {
    const { circle } = this.#draft;
    return this.#session.view.wording.side_bets.includes(circle) ? circle : MAIN;
  }

  /** The seat that is being bet apart from the player's others, or null. */
  get #alone() {
    const { spots } = this.#session;
    const { seat } = this.#draft;
    return spots.length > 1 && spots.some((spot) => spot.seat === seat) ? seat : null;
  }

  /** The seats that take the next chip. */
  get #seats() {
    return this.#alone ? [this.#alone] : this.#session.spots.map(({ seat }) => seat);
  }

  get #hasRoom() {
    const [bets, limits] = [this.#bets, this.#limits];
    const free = limits.chips - this.#total;
    return this.#seats.some((seat) =>
      roomOn(bets[seat], this.#circle, { ...limits, chips: totalOf(bets[seat]) + free }),
    );
  }

  #after(/** @type {(bet: Bet, limits: Limits) => Bet} */ change) {
    return onEach(this.#bets, this.#seats, this.#limits, change);
  }

  #withChip(/** @type {number} */ amount) {
    return this.#after((bet, limits) => add(bet, this.#circle, amount, limits));
  }

  /** A tap on a circle that is already lit switches between that spot alone and all of them. */
  #pick(/** @type {number} */ seat, /** @type {string} */ circle) {
    const isLit = circle === this.#circle && this.#seats.includes(seat);
    const isAlone = isLit ? !this.#alone : Boolean(this.#alone);
    this.#edit({ circle, seat: isAlone && this.#session.spots.length > 1 ? seat : null });
    this.#session.refresh();
    this.#announce(this.hint);
  }

  #edit(/** @type {Partial<BetDraft>} */ changes) {
    saveDraft(this.#session.slug, Object.assign(this.#draft, changes));
  }

  #change(/** @type {Bets} */ bets, circle = this.#circle) {
    this.#edit({ steps: [...this.#draft.steps, bets], circle });
    this.#tell();
  }

  #tell() {
    play("chip");
    this.#session.refresh();
    const { spots } = this.#session;
    const told = spots.flatMap((spot) => [
      ...(spots.length > 1 ? [`${spotName(spot, spots)}.`] : []),
      ...this.#sentencesOn(this.#bets[spot.seat]),
    ]);
    this.#announce([...told, this.hint].join(" "));
  }

  #sentencesOn(/** @type {Bet} */ { amount, side_bets: sides }) {
    const { games } = this.#session.felt;
    const stakes = Object.entries(sides).map(([name, stake]) => {
      const values = { side_bet: games[name].title, amount: formatChips(stake) };
      // Translators: Read aloud: the chips on a side bet, as in "Perfect Pairs 5."
      return gettext("%(side_bet)s %(amount)s.", values);
    });
    // Translators: Read aloud: the size of the bet that is being built. "Bet" is a noun.
    const main = gettext("Bet %(amount)s.", { amount: formatChips(amount) });
    return [main, ...stakes];
  }

  #undo() {
    const { spots, view } = this.#session;
    if (!this.#drafting) {
      if (!this.#draft.steps.length) this.#edit({ steps: [betsOf(spots)] });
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
      this.#edit({
        steps: [],
        rebet: { at, bets: bySeat(spotsOf(latest, player), (spot) => spot.last_bet ?? NO_BET) },
      });
    }
  }

  #draw() {
    const { view, seat, spots, latestSeat, felt } = this.#session;
    const { rack, clear, undo, undoLabel, rebet, ready, readyCost, refill } = this.#parts;
    const { rules } = view;
    const bets = this.#drafting ? this.#bets : null;
    const placed = view.phase === "betting" && !bets ? totalOfAll(spots.map(({ bet }) => bet)) : 0;
    const free = this.#session.ready;
    const open = free && Boolean(bets);

    redraw(rack, rackFor(rules), () => rackFor(rules).map(chipButton));
    for (const chip of rack.children) chip.disabled = !open || !this.#hasRoom;
    clear.disabled = !open || !this.#seats.some((each) => bets[each].amount);
    rebet.disabled = !open || !spots.some((spot) => spot.last_bet);
    const inTurn = view.tournament?.bets_in_turn;
    undo.disabled = !(placed ? free && !inTurn : open && this.#draft.steps.length);
    setText(undoLabel, placed && !inTurn ? TAKE_BACK : gettext("Undo"));
    ready.disabled = !open || !this.#session.mayBet || Boolean(this.#objection);
    const staked = bets ? this.#total : placed;
    setText(readyCost, staked ? readyNote(staked, !bets) : "");
    setText(this.#parts.refillNote, refillNote(view.options.refill / CHIP));
    refill.disabled = !(free && seat?.can_refill);
    this.#drawRaises(bets, open);
    this.#parts.autoRebet.disabled =
      !(free && latestSeat) || Boolean(inTurn) || (this.#autoRebetStakes && ready.disabled);
    this.#parts.autoRebet.setAttribute("aria-pressed", String(Boolean(latestSeat?.auto_rebet)));
    felt.offer({ draft: bets && { bets, circle: this.#circle, seat: this.#alone } });
  }

  /** Each says what it would make the bet, and "max" if the table's limit is what stops it. */
  #drawRaises(/** @type {Bets | null} */ bets, /** @type {boolean} */ open) {
    for (const [name, raise] of Object.entries({ twice, allIn })) {
      const raised = bets && onEach(bets, this.#seats, this.#limits, raise);
      const most = this.#session.view.rules.max_bet * CHIP;
      const isMax = raised && this.#seats.every((seat) => raised[seat].amount === most);
      const total = totalOfAll(Object.values(raised ?? {}));
      // Translators: Small print on a button: the table's largest bet. At most 5 letters.
      const note = isMax ? gettext("max") : total ? formatChips(total) : "";
      this.#parts[name].disabled = !open || raised === bets;
      setText(this.#parts[`${name}Note`], note);
    }
  }
}

/** @type {(spots: Seat[], betOn: (spot: Seat) => Bet) => Bets} */
const bySeat = (spots, betOn) => Object.fromEntries(spots.map((spot) => [spot.seat, betOn(spot)]));
const betsOf = (/** @type {Seat[]} */ spots) => bySeat(spots, ({ bet }) => bet ?? NO_BET);
const lastBets = (/** @type {Seat[]} */ spots) => bySeat(spots, (spot) => spot.last_bet);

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
