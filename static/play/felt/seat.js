/** One place at the table, free or taken. */

import { formatChips } from "../../js/chips.js";
import { element, nameElement, parts, redraw, setText, stamp } from "../../js/dom.js";
import { emblemOf } from "../../js/emblems.js";
import { gettext, ngettext } from "../../js/language.js";
import { fitLabel } from "../fit-label.js";
import { mode } from "../mode.js";
import { nameIn, nameParts, numberOf, shownName } from "../names.js";
import { backersAt, netOf } from "../stakes.js";
import { sittingWords, spotName, tone } from "../words.js";
import { BetSpots } from "./bets.js";
import { HandSpot } from "./hand.js";

/** @import {Offer} from "./felt.js" */
/** @import {Seat, SideGames, View} from "../types.js" */

const BACKERS_NAMED = 3;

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
    const seat = { seat: number };
    this.parts.dropSpot.setAttribute("aria-label", gettext("Give up seat %(seat)s", seat));
  }

  /**
   * @param {View} view
   * @param {Seat | undefined} seat
   * @param {Offer & {own: Seat[], mine: boolean}} visitor `mine` marks the largest of `own`
   */
  show(view, seat, visitor) {
    const { root } = this;
    const { own, mine, draft, seating, backing } = visitor;
    const isOwn = own.includes(seat);
    root.setAttribute("role", isOwn ? "region" : "group");
    root.setAttribute("aria-label", this.#label(view, seat, visitor));
    const turn = view.turn?.seat === this.#number ? view.turn.hand : null;
    const deciding = Boolean(seat?.actions.length);
    const states = {
      mine,
      own: isOwn,
      several: isOwn && own.length > 1,
      repeated: isOwn ? !mine : seat?.spot_of,
      backed: seat?.backed,
      chosen: backing?.seat === this.#number,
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
    this.parts.taken.hidden = !seat;
    this.#showButtons(view, seat, visitor);
    this.#showHands(seat, turn);
    this.#showBackers(view);
    if (!seat) return;
    this.#bets.show(seat, seat.backed ? [] : view.wording.side_bets, isOwn ? draft : null, mine);
    this.#showPlate(view, seat, turn, isOwn && !mine ? spotName(seat, own) : "");
    // A shortcut to what the menu offers.
    if (isOwn && !seat.backed) this.parts.face.dataset.opens = "emblem";
    else delete this.parts.face.dataset.opens;
    this.#showSitting(mine ? seat : null, own);
  }

  /** Where this seat's chips lie. A small screen hides the spot once there are cards. */
  get stakePlace() {
    const ring = this.root.querySelector(".spot--main .spot__ring");
    return ring.offsetWidth ? ring : this.parts.hands;
  }

  /** @type {(view: View, seat: Seat | undefined, visitor: {own: Seat[], mine: boolean}) => string} */
  #label(view, seat, { own, mine }) {
    if (seat?.backed) return behindWords(seat, view);
    if (mine) return gettext("Your seat");
    if (own.includes(seat)) return spotName(seat, own);
    return gettext("Seat %(seat)s", { seat: this.#number });
  }

  /** @type {(view: View, seat: Seat | undefined, visitor: Offer & {own: Seat[], mine: boolean}) => void} */
  #showButtons(view, seat, { own, mine, seating, spots, backing }) {
    const { sit, free, addSpot, dropSpot, backThem } = this.parts;
    const number = { seat: this.#number };
    const canAdd = spots && Boolean(own[0]?.can_add_spot);
    sit.hidden = Boolean(seat) || (seating === "none" && !canAdd);
    sit.setAttribute("aria-disabled", String(seating === "shut"));
    sit.setAttribute(
      "aria-label",
      canAdd
        ? gettext("Add a spot at seat %(seat)s", number)
        : gettext("Sit in seat %(seat)s", number),
    );
    // Translators: The button on a free seat. It must fit a small circle: at most 6 letters.
    setText(sit.firstElementChild, canAdd ? "+" : gettext("Sit"));
    free.hidden = Boolean(seat) || !sit.hidden;
    addSpot.hidden = !(mine && canAdd);
    dropSpot.hidden = !(spots && own.includes(seat) && seat.can_drop_spot);
    this.root.classList.toggle("seat--can-add", !addSpot.hidden);
    this.root.classList.toggle("seat--can-drop", !dropSpot.hidden);
    backThem.hidden = !(seat && backing);
    if (backThem.hidden) return;
    const name = nameIn(seat, view.seats);
    // Translators: Picks the player whose hand to bet on.
    backThem.setAttribute(
      "aria-label",
      gettext("Bet behind %(name)s, seat %(seat)s", { name, ...number }),
    );
    backThem.setAttribute("aria-pressed", String(backing.seat === this.#number));
  }

  /** How many they are, and the first few. The list of players has them all. */
  #showBackers(/** @type {View} */ view) {
    const { backers: label, backersEmblems, backersCount, backersSaid, backersNames } = this.parts;
    const backers = backersAt(view, this.#number);
    const count = backers.length;
    label.hidden = !count;
    this.root.classList.toggle("seat--followed", count > 0);
    if (!count) return;
    const first = backers.slice(0, BACKERS_NAMED);
    const names = first.map((backer) => nameIn(backer, backers));
    const players = first.map(({ player }) => player);
    redraw(backersEmblems, players, () => players.map(emblemOf));
    setText(backersCount, String(count));
    // Translators: People who have bet on this player's hand.
    label.title = ngettext("%(count)s betting behind", "%(count)s betting behind", count);
    setText(backersSaid, label.title);
    setText(backersNames, names.join(", ") + (count > BACKERS_NAMED ? "…" : ""));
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
      // A backer who could not follow a split has no result on that hand.
      this.hands[index].show(hand, hand.stake ? seat.result?.hands[index] : undefined);
    });
  }

  #showSitting(/** @type {Seat | null} */ seat, /** @type {Seat[]} */ own) {
    const { sitting, sittingNet } = this.parts;
    // The view's figure leaves out the round whose results are on show.
    const net = (seat?.net ?? 0) + netOf(own.map(({ result }) => result));
    sitting.hidden = !seat || !(net || seat.last_bet);
    sitting.dataset.tone = tone(net);
    const [brief, whole] = sittingWords(net);
    sitting.dataset.brief = brief;
    setText(sittingNet, whole);
  }

  /** `spot` stands in for the name. @type {(view: View, seat: Seat, turn: ?number, spot: string) => void} */
  #showPlate(view, seat, turn, spot) {
    const { plate, face, name, stack, net, marks, which } = this.parts;
    redraw(face, seat.player, () => [emblemOf(seat.player)]);
    const number = numberOf(seat, view.seats);
    const words = seat.backed ? behindWords(seat, view) : spot;
    redraw(name, [seat.name, number, words], () =>
      words ? [nameElement(words)] : nameParts(seat.name, number),
    );
    plate.classList.toggle("plate--numbered", Boolean(number) && !words);
    plate.classList.toggle("plate--settled", Boolean(seat.result));
    name.title = shownName(seat.name) + number;
    setText(stack, formatChips(seat.stack));
    net.hidden = !seat.result;
    net.dataset.result = seat.result ? tone(seat.result.net) : "";
    setText(net, seat.result ? formatChips(seat.result.net, { signed: true }) : "");
    const split = turn !== null && seat.hands.length > 1;
    setText(which, split ? handName(turn, seat.hands.length) : "");
    const mark = seat.backed ? null : markOf(view, seat);
    plate.dataset.mark = mark?.[0] ?? "";
    redraw(marks, mark, () => (mark ? [element("span", `mark mark--${mark[0]}`, mark[1])] : []));
  }
}

/** @type {(index: number, count: number) => string} */
export const handName = (index, count) =>
  // Translators: Which of a player's hands it is, after a split.
  gettext("Hand %(number)s of %(count)s", { number: index + 1, count });

/** @type {(seat: Seat, view: View) => string} */
const behindWords = (seat, view) =>
  // Translators: Says whose hand someone has bet on.
  gettext("Behind %(name)s", { name: nameIn(seat, view.seats) });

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
