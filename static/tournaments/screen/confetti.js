/** One shower of confetti. */

import { element } from "../../js/dom.js";
import { calm } from "../../play/felt/motion.js";

const PIECES = 90;
const COLOURS = ["#e9c46a", "#f6f2e6", "#d8323a", "#8ee6ad", "#5aa2e8"];

/** @param {HTMLElement} over */
export function throwConfetti(over) {
  if (calm.matches) return;
  for (let index = 0; index < PIECES; index++) {
    const piece = element("span", "confetti");
    piece.style.left = `${Math.random() * 100}%`;
    piece.style.background = COLOURS[index % COLOURS.length];
    over.append(piece);
    const fall = `translate(${Math.random() * 20 - 10}vw, 110vh)`;
    const spin = (/** @type {number} */ turns) => `rotate3d(1, 0.6, 0.4, ${turns}turn)`;
    const timing = { duration: 3000 + Math.random() * 2500, delay: 900 + Math.random() * 2000 };
    const transform = [`translate(0, 0) ${spin(0)}`, `${fall} ${spin(2 + Math.random() * 4)}`];
    piece.animate({ transform }, timing).onfinish = () => piece.remove();
  }
}
