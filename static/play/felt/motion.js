/** Everything that moves on the felt. Under reduced motion, things fade where they are. */

import { chipStack } from "../../js/chips.js";
import { element } from "../../js/dom.js";

/** How long a card is in the air at each pace, as the server reckons it. All else is in step. */
const FLIGHTS = { normal: 250, fast: 150, instant: 50 };
const EASE = "cubic-bezier(.2, .7, .3, 1)";

export const flightAt = (pace = "normal") => FLIGHTS[pace];

export const calm = matchMedia("(prefers-reduced-motion: reduce)");

/** The translation that puts the middle of `from` on the middle of `to`. */
function offset(/** @type {Element} */ from, /** @type {Element} */ to) {
  const [a, b] = [from.getBoundingClientRect(), to.getBoundingClientRect()];
  return `${b.x + b.width / 2 - a.x - a.width / 2}px ${b.y + b.height / 2 - a.y - a.height / 2}px`;
}

/** @type {(card: Element, shoe: Element, flight: number) => void} */
export function deal(card, shoe, flight) {
  const start = calm.matches
    ? { opacity: 0 }
    : { translate: offset(card, shoe), rotate: "-50deg", scale: 0.6 };
  card.animate([{ ...start, offset: 0 }], { duration: flight, easing: EASE });
}

/** @type {(card: Element, flight: number) => void} */
export function flip(card, flight) {
  const start = calm.matches ? { opacity: 0 } : { scale: "0 1.08" };
  card.animate([{ ...start, offset: 0 }], { duration: flight, easing: "ease-out" });
}

/** The dealer lifts a corner of the hole card. @type {(card: Element, flight: number) => void} */
export function peek(card, flight) {
  const lifted = calm.matches ? { opacity: 0.6 } : { rotate: "7deg", translate: "6px -4px" };
  card.animate([{ ...lifted, offset: 0.5 }], { duration: 2 * flight, easing: "ease-in-out" });
}

/** @type {(card: Element, discards: Element, flight: number) => void} */
export function sweep(card, discards, flight) {
  const end = calm.matches ? {} : { translate: offset(card, discards), scale: 0.5 };
  card.animate([{ ...end, opacity: 0 }], { duration: flight, easing: "ease-in", fill: "forwards" });
}

/** @type {(shoe: Element, flight: number) => void} */
export function shuffle(shoe, flight) {
  const steps = calm.matches ? { opacity: [1, 0.5, 1] } : { rotate: ["0deg", "-4deg", "3deg"] };
  shoe.animate(steps, { duration: 0.8 * flight, iterations: 4 });
}

/**
 * Slides chips across the felt, by way of each of `stops`.
 * @param {Element} felt
 * @param {number} amount
 * @param {Element[]} stops
 * @param {number} flight
 */
export function slideChips(felt, amount, stops, flight) {
  if (calm.matches) return;
  const chips = element("span", "felt__passing", chipStack(amount));
  felt.append(chips);
  const path = stops.map((stop) => ({ translate: offset(chips, stop), easing: "ease-in-out" }));
  const duration = 2.2 * flight * (stops.length - 1);
  chips.animate({ opacity: [0, 1, 1, 0], offset: [0, 0.12, 0.85, 1] }, duration);
  removeAfter(chips, chips.animate(path, duration));
}

/**
 * Floats something up from a seat, and lets it go.
 * @param {Element} felt
 * @param {Element} content
 * @param {Element} from
 */
export function float(felt, content, from) {
  const bubble = element("span", "felt__passing felt__bubble", content);
  felt.append(bubble);
  bubble.style.translate = offset(bubble, from);
  // At the far end of the plate, clear of the name.
  bubble.style.marginLeft = `${(from.clientWidth - bubble.clientWidth) / 2}px`;
  const rise = calm.matches
    ? {}
    : { transform: ["scale(.4)", "none", "none", "translateY(-24px)"] };
  const steps = { ...rise, opacity: [0, 1, 1, 0], offset: [0, 0.1, 0.75, 1] };
  removeAfter(bubble, bubble.animate(steps, 2200));
}

export function removeAfter(/** @type {Element} */ passing, /** @type {Animation} */ animation) {
  animation.onfinish = animation.oncancel = () => passing.remove();
}
