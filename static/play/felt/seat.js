/** One place at the table, free or taken. */

import { formatChips } from "../../js/chips.js";
import { element, parts, redraw, setText, stamp } from "../../js/dom.js";
import { icon } from "../../js/icons.js";
import { gettext } from "../../js/language.js";
import { fitLabel } from "../fit-label.js";
import { mode } from "../mode.js";
import { hueOf, nameParts, numberOf, shownName } from "../names.js";
import { tone } from "../words.js";
import { BetSpots } from "./bets.js";
import { HandSpot } from "./hand.js";

/** @import {Draft} from "./bets.js" */
/** @import {Seat, SideGames, View} from "../types.js" */

export class SeatSpot {
  root = stamp("seat-template");
  parts = parts(this.root);
  /** @type {HandSpot[]} */
  hands = [];
  #number;
  #bets;

  /**
   * @param {number} number
   * @param {SideGames} games
   */
  constructor(number, games) {
    this.#number = number;
    this.#bets = new BetSpots(this.parts.bets, games);
    fitLabel(this.parts.sit.firstElementChild);
    this.root.dataset.seat = String(number);
    this.parts.sit.setAttribute("aria-label", gettext("Sit in seat %(seat)s", { seat: number }));
  }

  /**
   * @param {View} view
   * @param {Seat | undefined} seat
   * @param {{mine: boolean, draft: Draft | null, seating: string}} visitor
   */
  show(view, seat, { mine, draft, seating }) {
    const { root } = this;
    const { sit, free, taken } = this.parts;
    root.setAttribute("role", mine ? "region" : "group");
    root.setAttribute(
      "aria-label",
      mine ? gettext("Your seat") : gettext("Seat %(seat)s", { seat: this.#number }),
    );
    const turn = view.turn?.seat === this.#number ? view.turn.hand : null;
    const deciding = Boolean(seat?.actions.length);
    const states = {
      mine,
      free: !seat,
      spare: !seat && seating === "none",
      dealt: seat?.hands.length,
      split: seat?.hands.length > 1,
      insured: seat?.insurance,
      turn: turn !== null,
      deciding,
      absent: seat?.away || seat?.sitting_out || seat?.leaving,
    };
    for (const [name, on] of Object.entries(states)) root.classList.toggle(`seat--${name}`, !!on);
    taken.hidden = !seat;
    sit.hidden = Boolean(seat) || seating === "none";
    sit.setAttribute("aria-disabled", String(seating !== "open"));
    free.hidden = Boolean(seat) || !sit.hidden;
    this.#showHands(seat, turn);
    if (!seat) return;
    this.#bets.show(seat, view.wording.side_bets, mine ? draft : null);
    this.#showPlate(view, seat, turn);
    this.#showSitting(mine ? seat : null);
  }

  /** Where this seat's chips lie. A small screen hides the spot once there are cards. */
  get stakePlace() {
    const ring = this.root.querySelector(".spot--main .spot__ring");
    return ring.offsetWidth ? ring : this.parts.hands;
  }

  #showHands(/** @type {Seat | undefined} */ seat, /** @type {number | null} */ turn) {
    const hands = seat?.hands ?? [];
    while (this.hands.length > hands.length) this.hands.pop().root.remove();
    while (this.hands.length < hands.length) {
      this.hands.push(new HandSpot());
      this.parts.hands.append(this.hands.at(-1).root);
    }
    this.parts.hands.dataset.count = String(hands.length);
    const lastDealtTo = hands.findLastIndex((hand) => hand.cards.length > 1);
    // A cramped tile has room for the cards of one hand only: the latest in play.
    const open = turn ?? Math.max(lastDealtTo, 0);
    hands.forEach((hand, index) => {
      const { root } = this.hands[index];
      root.classList.toggle("hand--turn", index === turn);
      root.classList.toggle("hand--open", index === open);
      root.setAttribute("role", "group");
      // Translators: A hand of cards.
      const name = hands.length > 1 ? handName(index, hands.length) : gettext("Hand");
      root.setAttribute("aria-label", name);
      this.hands[index].show(hand, seat.result?.hands[index]);
    });
  }

  #showSitting(/** @type {Seat | null} */ seat) {
    const { sitting, sittingNet } = this.parts;
    // The view's figure leaves out the round whose results are on show.
    const net = (seat?.net ?? 0) + (seat?.result?.net ?? 0);
    sitting.hidden = !seat || !(net || seat.last_bet);
    sitting.dataset.tone = tone(net);
    const [brief, whole] = sittingWords(net);
    sitting.dataset.brief = brief;
    setText(sittingNet, whole);
  }

  #showPlate(/** @type {View} */ view, /** @type {Seat} */ seat, /** @type {?number} */ turn) {
    const { plate, face, name, stack, net, marks, which } = this.parts;
    redraw(face, [seat.name, seat.bot], () => [
      seat.bot ? icon("bot") : initial(shownName(seat.name)),
    ]);
    face.style.setProperty("--hue", String(hueOf(seat.player)));
    const number = numberOf(seat, view.seats);
    redraw(name, [seat.name, number], () => nameParts(seat.name, number));
    plate.classList.toggle("plate--numbered", Boolean(number));
    plate.classList.toggle("plate--settled", Boolean(seat.result));
    name.title = shownName(seat.name) + number;
    setText(stack, formatChips(seat.stack));
    net.hidden = !seat.result;
    net.dataset.result = seat.result ? tone(seat.result.net) : "";
    setText(net, seat.result ? formatChips(seat.result.net, { signed: true }) : "");
    const split = turn !== null && seat.hands.length > 1;
    setText(which, split ? handName(turn, seat.hands.length) : "");
    const mark = markOf(view, seat);
    plate.dataset.mark = mark?.[0] ?? "";
    redraw(marks, mark, () => (mark ? [element("span", `mark mark--${mark[0]}`, mark[1])] : []));
  }
}

/** @type {(index: number, count: number) => string} */
export const handName = (index, count) =>
  // Translators: Which of a player's hands it is, after a split.
  gettext("Hand %(number)s of %(count)s", { number: index + 1, count });

/** For a narrow plate, and in full. @returns {[string, string]} */
function sittingWords(/** @type {number} */ net) {
  const values = { amount: formatChips(Math.abs(net)) };
  if (net > 0) {
    // Translators: Chips won since sitting down. Keep it short.
    return [gettext("Up %(amount)s", values), gettext("Up %(amount)s this sitting", values)];
  }
  if (net < 0) {
    // Translators: Chips lost since sitting down. Keep it short.
    return [gettext("Down %(amount)s", values), gettext("Down %(amount)s this sitting", values)];
  }
  return [gettext("Even"), gettext("Even this sitting")];
}

const initial = (/** @type {string} */ name) => ([...name][0] ?? "").toUpperCase();

/** The one thing most worth knowing about a player. @returns {[string, string] | null} */
function markOf(/** @type {View} */ view, /** @type {Seat} */ seat) {
  if (seat.bot) return ["role", gettext("Bot")];
  // Translators: A small mark on a player who leaves after this round.
  if (seat.leaving) return ["absent", gettext("Leaving")];
  // Translators: A small mark on a player whose page is not connected.
  if (seat.away) return ["absent", gettext("Away")];
  if (seat.sitting_out) return ["absent", gettext("On a break")];
  if (view.phase === "betting" && seat.bet) return ["ready", gettext("Ready")];
  return mode.host_tools && seat.player === view.options.host ? ["role", gettext("Host")] : null;
}
