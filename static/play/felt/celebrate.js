/**
 * A win of your own: a banner over the printed rules, and confetti that flies under the cards.
 * Nothing waits for it, and it takes no taps.
 */

import { formatChips } from "../../js/chips.js";
import { element } from "../../js/dom.js";
import { gettext } from "../../js/language.js";
import { calm, removeAfter } from "./motion.js";

/** @import {HandResult} from "../types.js" */

const CHEERS = {
  win: { words: gettext("You win"), pieces: 14, reach: 130 },
  natural: { words: gettext("Blackjack!"), pieces: 48, reach: 260 },
};
const LONG_ENOUGH_TO_READ_MS = 1200;

/**
 * @param {HTMLElement} place
 * @param {{net: number, hands: HandResult[]}} result
 * @param {number} flight how long a card flies at this table's pace
 */
export function celebrate(place, { net, hands }, flight) {
  const kind = hands.some(({ outcome }) => outcome === "natural") ? "natural" : "win";
  const { words, pieces, reach } = CHEERS[kind];
  const amount = element("b", "", formatChips(net, { signed: true }));
  const banner = element("span", "cheer__banner", words, amount);
  const cheer = element("div", `cheer cheer--${kind}`, banner);
  place.replaceChildren(cheer);

  const duration = Math.max(10 * flight, LONG_ENOUGH_TO_READ_MS);
  const fade = { opacity: [0, 1, 1, 0], offset: [0, 0.05, 0.9, 1] };
  removeAfter(cheer, cheer.animate(fade, duration));
  if (calm.matches) return;
  banner.animate({ scale: [0.4, 1.15, 1], easing: "ease-out" }, duration / 6);
  for (let index = 0; index < pieces; index++) {
    const piece = element("i", "cheer__confetti");
    cheer.prepend(piece);
    toss(piece, (2 * Math.PI * index) / pieces, reach, duration * 0.7);
  }
}

/** @type {(piece: Element, angle: number, reach: number, duration: number) => void} */
function toss(piece, angle, reach, duration) {
  const distance = reach * (0.55 + 0.45 * Math.random());
  const [x, y] = [Math.cos(angle) * distance, Math.sin(angle) * distance * 0.6];
  const spin = 360 + 540 * Math.random();
  piece.animate(
    [
      { opacity: 1, translate: "0 0", easing: "cubic-bezier(.1, .8, .3, 1)" },
      { opacity: 1, translate: `${x}px ${y}px`, offset: 0.45, easing: "ease-in" },
      { opacity: 0, translate: `${x * 1.1}px ${y + reach / 3}px`, rotate: `${spin}deg` },
    ],
    duration,
  );
}
