/** A deciding round's verdicts in words: "17 to 19", "Priya wins", "36%". */

import { formatNumber, gettext, oneOf, pgettext } from "../js/language.js";
import { namesOf } from "./words.js";

/** @import {Board, Entrant} from "./board.js" */

/**
 * @typedef {{hands: string[], chance: number, winners: number[], out: number[]}} Verdict
 * @typedef {{round: number, verdicts: Verdict[], others_playing: boolean}} Forecast
 * @typedef {{hands: string, fate: string, players: number[], chance: number}} Row
 */

/** @type {Record<string, string>} */
const HANDS = {
  natural: gettext("Blackjack"),
  // Translators: The dealer goes over 21. One short word, beside totals such as "17 to 19".
  bust: pgettext("the dealer’s hand", "Bust"),
  // Translators: The dealer must draw, and the shoe is empty.
  no_cards: gettext("No cards left"),
};

/** @type {(entrants: Entrant[]) => string} */
export function outOf(entrants) {
  const names = namesOf(entrants);
  // Translators: Of the tournament.
  if (entrants.length === 1) return gettext("%(name)s is out", { name: names });
  // Translators: `names` is a list, or "8 players".
  return gettext("%(names)s are out", { names });
}

/** @type {(entrants: Entrant[], othersPlaying: boolean) => string} */
function firstOf(entrants, othersPlaying) {
  const names = namesOf(entrants);
  if (entrants.length === 1) {
    if (othersPlaying) return gettext("%(name)s leads", { name: names });
    return gettext("%(name)s wins", { name: names });
  }
  // Translators: They would be level in first place, but other tables have yet to finish.
  if (othersPlaying) return gettext("%(names)s share the lead", { names });
  return gettext("%(names)s share first place", { names });
}

/** @type {(verdict: Verdict, othersPlaying: boolean, board: Board) => Row} */
export function wordsOf({ hands, chance, winners, out }, othersPlaying, board) {
  const named = winners.length ? winners : out;
  const entrants = board.standings.filter(({ player }) => named.includes(player));
  const players = entrants.map(({ player }) => player); // in the order of their names
  let fate = gettext("Nobody is out");
  if (hands.includes("no_cards")) fate = gettext("The round is played again");
  else if (winners.length) fate = firstOf(entrants, othersPlaying);
  else if (entrants.length) fate = outOf(entrants);
  return { hands: handsOf(hands), fate, players, chance };
}

/** "17 to 19, 21 or Bust". @param {string[]} hands in order */
export function handsOf(hands) {
  const totals = hands.filter((hand) => !(hand in HANDS)).map(Number);
  const runs = totals
    .filter((total) => !totals.includes(total - 1))
    .flatMap((low) => {
      let high = low;
      while (totals.includes(high + 1)) high++;
      // Translators: A range of the dealer's totals: "17 to 19".
      if (high > low + 1) return gettext("%(low)s to %(high)s", { low, high });
      return [...new Set([low, high])].map((total) => formatNumber(total));
    });
  return oneOf([...runs, ...hands.flatMap((hand) => HANDS[hand] ?? [])]);
}

/** Nothing that can go either way is rounded to 0% or 100%. @param {number} chance */
export function shareOf(chance) {
  const percent = (/** @type {number} */ share) => formatNumber(share, { places: 0, share: true });
  if (chance < 0.005) return `<${percent(0.01)}`;
  return chance >= 0.995 && chance < 1 - 1e-9 ? `>${percent(0.99)}` : percent(chance);
}
