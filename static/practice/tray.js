/** A discard tray with its pile of cards, drawn to scale in millimetres. */

import { formatNumber } from "../js/language.js";

const DECK = 52;
const CARD = { width: 63, thickness: 0.3 };
// How far right and up the back of the tray seems to be, from a seat at the table.
const BACK = { x: 20, y: 13 };
const WALL = 3;
const HEADROOM = 5;
const MARGIN = 14;
// Cards lie in little clumps, no two of them quite square with each other.
const LARGEST_CLUMP = 5;
const UNTIDINESS = 0.9;

/** @typedef {{cards: number, decks: number}} Tray `decks` is the size of the whole shoe */

/** @type {(tag: string, part: string, attributes: object, ...children: (Node | string)[]) => SVGElement} */
function shape(tag, part, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  made.setAttribute("class", `tray__${part}`);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

const path = (/** @type {string} */ part, /** @type {string} */ d) => shape("path", part, { d });

/** Three faces of a box. Each takes the left, the width, the bottom and the height, upwards from 0.
 * @type {Record<string, (x: number, width: number, y: number, height: number) => string>} */
const FACE = {
  front: (x, width, y, height) => `M${x} ${-y}h${width}v${-height}h${-width}z`,
  side: (x, width, y, height) =>
    `M${x + width} ${-y}l${BACK.x} ${-BACK.y}v${-height}l${-BACK.x} ${BACK.y}z`,
  top: (x, width, y, height) => `M${x} ${-y - height}h${width}l${BACK.x} ${-BACK.y}h${-width}z`,
};

/** @type {(part: string, ...size: [number, number, number, number]) => SVGElement} */
const box = (part, ...size) =>
  shape("g", part, {}, ...Object.entries(FACE).map(([face, draw]) => path(face, draw(...size))));

function pile(/** @type {number} */ cards) {
  const clumps = [];
  let left = 0;
  for (let laid = 0; laid < cards; ) {
    const size = Math.min(2 + Math.floor(Math.random() * (LARGEST_CLUMP - 1)), cards - laid);
    left = (Math.random() - 0.5) * UNTIDINESS;
    clumps.push(box("cards", left, CARD.width, laid * CARD.thickness, size * CARD.thickness));
    laid += size;
  }
  // The top card's back, inside its white border.
  const slant = `matrix(1 0 ${BACK.x / 100} ${-BACK.y / 100} ${left} ${-cards * CARD.thickness})`;
  const back = { x: 3, y: 7, width: CARD.width - 6, height: 86, transform: slant };
  return [...clumps, shape("rect", "back", back)];
}

/** A line and a number at each whole deck, and a tick at each half. */
function ruler(/** @type {number} */ decks) {
  const marks = Array.from({ length: 2 * decks }, (_, index) => {
    const [count, y] = [(index + 1) / 2, (-(index + 1) / 2) * DECK * CARD.thickness];
    if (!Number.isInteger(count)) return [path("mark", `M${-WALL - 3} ${y}h8`)];
    const label = shape("text", "number", { x: -WALL - 4.5, y }, formatNumber(count));
    return [path("mark", `M${-WALL - 3} ${y}H${CARD.width}`), label];
  });
  return shape("g", "ruler", {}, ...marks.flat());
}

/** Its ruler is shown by tray.css, once the pile has been misjudged. */
export function trayPicture(/** @type {Tray} */ { cards, decks }) {
  const height = decks * DECK * CARD.thickness + HEADROOM;
  const outer = CARD.width + 2 * WALL + 2;
  const [left, top] = [-WALL - 1, height + BACK.y + 1];
  const viewBox = [left - MARGIN, -top, outer + BACK.x + 2 * MARGIN, top + WALL + 3].join(" ");
  return shape(
    "svg",
    "picture",
    { viewBox },
    path("shadow", FACE.top(left - 1, outer + 8, -WALL - 2, 0)),
    box("base", left, outer, -WALL, WALL),
    path("rear", FACE.front(left + BACK.x, outer, BACK.y, height)),
    box("wall", left, WALL, 0, height),
    ...pile(cards),
    box("wall", CARD.width + 1, WALL, 0, height),
    ruler(decks),
  );
}
