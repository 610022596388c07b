/** A seat's betting spots: the main bet, any side bets, and insurance. */

import { chipStack, formatChips } from "../../js/chips.js";
import { parts, redraw, setText, stamp } from "../../js/dom.js";
import { gettext } from "../../js/language.js";
import { tone } from "../words.js";

/** @import {Bet, Seat, SideGames} from "../types.js" */

/**
 * The bets being put together, by seat. The next chip goes in `circle`: on `seat`, or on every one.
 * @typedef {{bets: Record<number, Bet>, circle: string, seat: number | null}} Draft
 */

export const MAIN = "main";
const INSURANCE = "insurance";
const TITLES = {
  // Translators: A noun: the circle for the main bet.
  [MAIN]: gettext("Bet"),
  [INSURANCE]: gettext("Insurance"),
};

export class BetSpots {
  /** @type {Map<string, {root: HTMLElement} & Record<string, any>>} */
  #spots = new Map();
  #root;

  /**
   * @param {HTMLElement} root
   * @param {SideGames} games
   */
  constructor(root, games) {
    this.#root = root;
    for (const name of [MAIN, ...Object.keys(games), INSURANCE]) {
      const spot = stamp("spot-template");
      const title = games[name]?.title ?? TITLES[name];
      spot.dataset.spot = name;
      spot.classList.add(name in games ? "spot--side" : `spot--${name}`);
      const spotParts = parts(spot);
      spotParts.title.textContent = title;
      spotParts.ring.dataset.short = games[name]?.initials ?? title;
      spotParts.label.dataset.short = spotParts.ring.dataset.short;
      spotParts.pick.setAttribute(
        "aria-label",
        name in games
          ? gettext("Put chips on %(side_bet)s", { side_bet: title })
          : gettext("Put chips on main bet"),
      );
      this.#spots.set(name, { root: spot, hands: games[name]?.hands, ...spotParts });
    }
  }

  /**
   * @param {Seat} seat
   * @param {string[]} sideBets those on offer
   * @param {Draft | null} draft
   * @param {boolean} isLarge only a large seat has room to pick among the side bets
   */
  show(seat, sideBets, draft, isLarge) {
    const bet = draft?.bets[seat.seat] ?? seat.bet;
    const hasChoice = draft && (sideBets.length > 0 || Object.keys(draft.bets).length > 1);
    const picked = draft && (draft.seat ?? seat.seat) === seat.seat ? draft.circle : null;
    const stakes = {
      ...bet?.side_bets,
      [MAIN]: seat.hands.reduce((sum, hand) => sum + hand.stake, 0) || bet?.amount,
      [INSURANCE]: seat.insurance,
    };
    redraw(this.#root, sideBets, () => this.#around(sideBets));
    this.#root.classList.toggle("seat__bets--many", sideBets.length > 2);
    this.#root.classList.toggle("seat__bets--draft", Boolean(draft) && isLarge);
    for (const [name, spot] of this.#spots) {
      const stake = stakes[name] ?? 0;
      const outcome = outcomeOf(seat, name);
      const isOpen = Boolean(draft) && (isLarge || name === MAIN);
      spot.root.hidden = !(name === MAIN || stake || sideBets.includes(name));
      spot.root.classList.toggle("spot--empty", !stake);
      spot.root.classList.toggle("spot--draft", isOpen);
      spot.root.dataset.result = outcome ? tone(outcome.net) : "";
      spot.pick.hidden = !(isOpen && hasChoice);
      spot.root.classList.toggle("spot--pickable", !spot.pick.hidden);
      spot.root.classList.toggle("spot--picked", picked === name);
      spot.pick.setAttribute("aria-pressed", String(picked === name));
      redraw(spot.ring, stake, () => (stake ? [chipStack(stake)] : []));
      const said = outcome && name !== MAIN;
      setText(spot.amount, said ? signed(outcome.net) : stake ? formatChips(stake) : "");
      const why = said && outcome.net > 0 && outcome.hand ? spot.hands[outcome.hand] : "";
      // Translators: Follows the amount of a bet that is still being built. Keep it short.
      setText(spot.why, draft && stake && name === MAIN ? gettext("not placed") : why);
    }
  }

  /** Every spot, with the main bet in the middle of those on offer. @param {string[]} sideBets */
  #around(sideBets) {
    const half = Math.ceil(sideBets.length / 2);
    const names = new Set([...sideBets.slice(0, half), MAIN, ...sideBets, ...this.#spots.keys()]);
    return [...names].map((name) => this.#spots.get(name).root);
  }
}

const signed = (/** @type {number} */ net) => formatChips(net, { signed: true });

/** @returns {{net: number, hand?: string} | undefined} */
function outcomeOf(/** @type {Seat} */ seat, /** @type {string} */ name) {
  const { result } = seat;
  if (name === INSURANCE) return result && { net: result.insurance_net };
  if (name === MAIN) return result && { net: result.hands.reduce((sum, { net }) => sum + net, 0) };
  return (result ?? seat).side_results.find((side) => side.side_bet === name);
}
