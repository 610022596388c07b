/**
 * Players' emblems, styled by css/emblems.css. parts/emblem.html makes the same markup.
 * The room sends each one once, apart from names, and every drawing of it follows a change.
 *
 * @typedef {[shape: string, colour: string]} Emblem
 */

import { element } from "./dom.js";
import { icon } from "./icons.js";
import { gettext } from "./language.js";

const SPRITE = new URL("../art/emblems.svg", import.meta.url).pathname;

/** @type {Map<number, Emblem>} */
const known = new Map();
/** On a club's night, those who won its last season. @type {number[]} */
const champions = JSON.parse(document.getElementById("champions")?.textContent ?? "[]");

/** A player's emblem. Screen readers skip it, so put their name beside it. */
export function emblemOf(/** @type {number} */ player) {
  const drawn = drawEmblem(known.get(player));
  drawn.dataset.emblemOf = String(player);
  if (champions.includes(player)) {
    drawn.classList.add("emblem--champion");
    // Translators: The winner of a club's last season.
    drawn.title = gettext("Champion");
    drawn.setAttribute("role", "img");
    drawn.removeAttribute("aria-hidden");
  }
  return drawn;
}

/** One that is nobody's. With no `emblem`, it is a plain disc. @param {Emblem} [emblem] */
export function drawEmblem(emblem) {
  const drawn = element("span", "emblem", icon("bot", SPRITE));
  drawn.firstElementChild?.removeAttribute("class");
  drawn.setAttribute("aria-hidden", "true");
  paint(drawn, emblem ?? ["", "grey"]);
  return drawn;
}

/** Takes `emblems` as the room sends them, by player. @param {Record<string, Emblem>} emblems */
export function learnEmblems(emblems) {
  for (const [player, emblem] of Object.entries(emblems)) known.set(Number(player), emblem);
  for (const drawn of drawnEmblems()) {
    const emblem = emblems[drawn.dataset.emblemOf ?? ""];
    if (emblem) paint(drawn, emblem);
  }
}

/** Every player's emblem on the page. @returns {HTMLElement[]} */
export const drawnEmblems = () => [
  .../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-emblem-of]")),
];

/** @type {(drawn: HTMLElement, emblem: Emblem) => void} */
function paint(drawn, [shape, colour]) {
  drawn.dataset.colour = colour;
  if (drawn.dataset.shape === shape) return;
  drawn.dataset.shape = shape;
  drawn.querySelector("use")?.setAttribute("href", shape && `${SPRITE}#${shape}`);
}
