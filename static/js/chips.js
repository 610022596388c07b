// Chips, styled by css/chips.css and as wide as --chip-size. They are decoration, hidden from
// screen readers, so write the amount beside them. An amount is in hundredths of a chip; a
// denomination is the number printed on a chip.

import { formatNumber } from "./language.js";

export const CHIP = 100;
const DENOMINATIONS = [100000, 25000, 5000, 1000, 500, 100, 25, 5, 1, 0.5];
// Only the largest chip can pile this high, and then nobody is counting.
const TALLEST_PILE = 20;

/**
 * Write an amount for people: 100750 is "1,007.5" in English.
 * @param {number} amount
 * @param {{signed?: boolean}} [options]
 * @returns {string}
 */
export function formatChips(amount, { signed = false } = {}) {
  return formatNumber(amount / CHIP, { signed });
}

/** @type {(className: string) => HTMLElement} */
function decoration(className) {
  const element = document.createElement("span");
  element.className = className;
  element.setAttribute("aria-hidden", "true");
  return element;
}

/**
 * @param {number} denomination an unusual one takes the colour of the next usual one down
 * @returns {HTMLElement}
 */
export function chipElement(denomination) {
  const chip = decoration("chip");
  const label = denomination >= 1000 ? `${denomination / 1000}K` : String(denomination);
  chip.dataset.colour = String(DENOMINATIONS.find((usual) => usual <= denomination) ?? 0.5);
  chip.dataset.label = denomination === 0.5 ? "½" : label;
  chip.style.setProperty("--label-length", String(chip.dataset.label.length));
  return chip;
}

/**
 * The amount in the fewest chips, as a dealer would set it out: a pile for each denomination, seen
 * from the side so that every chip can be counted. It takes up the room of one chip.
 * @param {number} amount
 * @returns {HTMLElement}
 */
export function chipStack(amount) {
  const stack = decoration("chip-stack");
  let left = amount;
  for (const denomination of DENOMINATIONS) {
    const count = Math.floor(left / (denomination * CHIP));
    if (count) stack.append(pileOf(denomination, Math.min(count, TALLEST_PILE)));
    left %= denomination * CHIP;
  }
  stack.dataset.piles = String(stack.childElementCount);
  return stack;
}

/** @type {(denomination: number, count: number) => HTMLElement} */
function pileOf(denomination, count) {
  const pile = decoration("chip-pile");
  pile.style.setProperty("--count", String(count));
  for (let level = 0; level < count; level++) {
    const chip = chipElement(denomination);
    chip.style.setProperty("--level", String(level));
    pile.append(chip);
  }
  return pile;
}
