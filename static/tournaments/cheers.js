/** Reactions rise up the felt, so that the players see the crowd. */

import { element, nameElement } from "../js/dom.js";
import { icon } from "../js/icons.js";
import { calm } from "../play/felt/motion.js";

/** @import {Felt} from "../play/felt/felt.js" */
/** @import {TableEvent} from "../play/types.js" */

const RISE_MS = 2600;
const MOST_AT_ONCE = 20;

/**
 * @param {Felt} felt
 * @param {TableEvent[]} events
 * @param {{seated: boolean}} options whether to include those who have a seat
 */
export function floatReactions({ root, view }, events, { seated }) {
  for (const { type, reaction, text, name, player } of events) {
    if (type !== "said" || !reaction || document.hidden) continue;
    if (!seated && view?.seats.some((seat) => seat.player === player)) continue;
    if (root.querySelectorAll(".crowd-cheer").length >= MOST_AT_ONCE) return;
    const cheer = element(
      "span",
      "crowd-cheer",
      icon(text.replaceAll("_", "-")),
      nameElement(name),
    );
    cheer.setAttribute("aria-hidden", "true");
    // Up the sides, clear of the dealer's cards.
    cheer.style[Math.random() < 0.5 ? "left" : "right"] = `${3 + Math.random() * 16}%`;
    root.append(cheer);
    const translate = calm.matches ? ["0 0", "0 0"] : ["0 0", "0 -20cqh"];
    cheer
      .animate({ translate, opacity: [0, 1, 1, 0] }, RISE_MS)
      .finished.catch(() => {})
      .then(() => cheer.remove());
  }
}
