/**
 * A win: a banner over the printed rules, and a burst that flies under the cards.
 * Nothing waits for it, and it takes no taps.
 */

import { chipElement, formatChips } from "../../js/chips.js";
import { element } from "../../js/dom.js";
import { emblemOf } from "../../js/emblems.js";
import { gettext } from "../../js/language.js";
import { calm, removeAfter } from "./motion.js";

/** @import {Occasion} from "../occasions.js" */

const CHIPS = [5, 25, 100, 500];
const confetti = () => element("i", "cheer__confetti");

/**
 * `reach` is in widths of the banner's letters, so that a burst suits a phone and a TV.
 * @type {Partial<Record<Occasion["kind"], {words: string, pieces: number, reach: number,
 *   piece: (index: number, players: number[]) => Element}>>}
 */
const CHEERS = {
  win: { words: gettext("You win"), pieces: 10, reach: 5, piece: confetti },
  big: {
    words: gettext("Big win!"),
    pieces: 24,
    reach: 9,
    piece: (index) => chipElement(CHIPS[index % CHIPS.length]),
  },
  natural: { words: gettext("Blackjack!"), pieces: 48, reach: 10, piece: confetti },
  table: {
    // Translators: On a banner, when all the players have beaten the dealer. Keep it short.
    words: gettext("Everyone wins!"),
    pieces: 21,
    reach: 12,
    piece: (index, players) => emblemOf(players[index % players.length]),
  },
};
const LONG_ENOUGH_TO_READ_MS = 1200;

/**
 * @param {HTMLElement} place
 * @param {Occasion} occasion
 * @param {number} flight how long a card flies at this table's pace
 */
export function celebrate(place, { kind, players, net }, flight) {
  if (!CHEERS[kind]) return;
  const { words, pieces, reach, piece } = CHEERS[kind];
  const banner = element("span", "cheer__banner", words);
  if (net) banner.append(element("b", "", formatChips(net, { signed: true })));
  else if (kind !== "table") banner.prepend(...players.map(emblemOf));
  const cheer = element("div", `cheer cheer--${kind}`, banner);
  place.replaceChildren(cheer);

  const duration = Math.max(10 * flight, LONG_ENOUGH_TO_READ_MS);
  const fade = { opacity: [0, 1, 1, 0], offset: [0, 0.05, 0.9, 1] };
  removeAfter(cheer, cheer.animate(fade, duration));
  if (calm.matches) return;
  banner.animate({ scale: [0.4, 1.15, 1], easing: "ease-out" }, duration / 6);
  for (let index = 0; index < pieces; index++) {
    const tossed = piece(index, players);
    cheer.prepend(tossed);
    toss(tossed, (2 * Math.PI * index) / pieces, reach, duration * 0.75);
  }
}

/** @type {(piece: Element, angle: number, reach: number, duration: number) => void} */
function toss(piece, angle, reach, duration) {
  const distance = reach * (0.55 + 0.45 * Math.random());
  const [x, y] = [Math.cos(angle) * distance, Math.sin(angle) * distance * 0.6];
  const spin = 360 + 540 * Math.random();
  /** @type {(across: number, down: number) => string} */
  const at = (across, down) => `calc(${across} * var(--letter)) calc(${down} * var(--letter))`;
  piece.animate(
    [
      { opacity: 1, translate: "0 0", easing: "cubic-bezier(.1, .8, .3, 1)" },
      { opacity: 1, translate: at(x, y), offset: 0.45, easing: "ease-in" },
      { opacity: 0, translate: at(x * 1.1, y + reach / 3), rotate: `${spin}deg` },
    ],
    duration,
  );
}
