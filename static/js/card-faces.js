// The drawing of each card's face, as SVG markup on a 100 by 140 grid. Pages use cards.js.
// The index stays inside the left 36 units, so a fan may cover everything to the right of it.

/** Each suit fills a 20 by 20 square about the origin. */
const SUITS = {
  S: "M0-10.5C3-6 9.5-2.5 9.5 2.5c0 5-6 6.2-8.6 2.2Q1.3 8.5 4 10.5h-8Q-1.3 8.5-.9 4.7C-3.5 8.7-9.5 7.5-9.5 2.5-9.5-2.5-3-6 0-10.5z",
  H: "M0 10C-3 5-10 1-10-4.2-10-10.5-2-11.5 0-5c2-6.5 10-5.5 10 .8C10 1 3 5 0 10z",
  D: "M0-11Q3.8-5 8.8 0 3.8 5 0 11-3.8 5-8.8 0-3.8-5 0-11z",
  C: "M-2.4-1.6a4.7 4.7 0 1 1 4.8 0A4.7 4.7 0 1 1 .9 4Q1.2 8.5 4 10.5h-8Q-1.2 8.5-.9 4a4.7 4.7 0 1 1-1.5-5.6z",
};

/** Each rank is a pen stroke in a 20 by 30 box, so no font is involved. */
const RANKS = {
  A: "M-.5 30 10 0l10.5 30M3 21.5h14",
  2: "M1 8C1-2.5 19-2.5 19 8.5 19 16 3 21 1 30h19",
  3: "M2 0h16L8 12c15-2 15 18 1.5 18Q3 30 .5 25",
  4: "M15 30V0L-.5 21.5H21",
  5: "M18 0H4L2 14c6-5.5 17.5-3 17.5 6 0 12-15.5 13-19 5",
  6: "M16 .5C6-1.5.5 7 .5 20.5a9.5 9.5 0 0 0 19 0 9.5 9 0 0 0-19 0",
  7: "M0 0h20Q8.5 14 7 30",
  8: "M10 13.5a8 6.8 0 1 1 .01 0 9.5 8.3 0 1 1-.02 0z",
  9: "M4 29.5c10 2 15.5-6.5 15.5-20a9.5 9.5 0 0 0-19 0 9.5 9 0 0 0 19 0",
  10: "M-2.5 3 .5 0v30M9.5 8a6.7 8 0 0 1 13.4 0v14a6.7 8 0 0 1-13.4 0z",
  J: "M9 0h11m-4 0v21c0 12-15 12-15 1.5",
  Q: "M0 10a10 10 0 0 1 20 0v10a10 10 0 0 1-20 0zm11 11 10 10.5",
  K: "M1 0v30M19 0 1 19m7-7 12 18",
};

/** The rows of pips, from -1 (top) to 1 (bottom), in the side columns and in the middle one. */
const PIPS = {
  2: { sides: [], middle: [-1, 1] },
  3: { sides: [], middle: [-1, 0, 1] },
  4: { sides: [-1, 1], middle: [] },
  5: { sides: [-1, 1], middle: [0] },
  6: { sides: [-1, 0, 1], middle: [] },
  7: { sides: [-1, 0, 1], middle: [-0.5] },
  8: { sides: [-1, 0, 1], middle: [-0.5, 0.5] },
  9: { sides: [-1, -0.34, 0.34, 1], middle: [0] },
  10: { sides: [-1, -0.34, 0.34, 1], middle: [-0.67, 0.67] },
};

/** @type {(paint: string, outline: string) => string} */
const shape = (paint, outline) => `<path class="card__${paint}" d="${outline}"/>`;

const ROBE = shape("suit", "M-28 0v-9q2-9 18-13h20q16 4 18 13v9z");
const FACE =
  shape("skin", "M-4-28h8v7l-4 4-4-4zM-9-43H9v9a9 10 0 0 1-18 0z") +
  shape("line", "M-6-37h3m6 0h3M0-36v4");

/** The upper half of each court figure, standing on the origin. */
const COURTS = {
  K:
    shape("trim", "M-11-44h22l4 20h-30z") +
    ROBE +
    shape("paper", "m-19-19 9-4L0-13l10-10 9 4L6 0H-6z") +
    shape("line", "m-12-17 1 2m4 5 1 2m18-9-1 2m-4 5-1 2") +
    FACE +
    shape("gold", "M-9-33q4 4 9 2 5 2 9-2 1 12-9 19-10-7-9-19z") +
    shape("line", "M-2.5-27.5h5") +
    shape("gold", "m-11-42-4-15 8 6 7-9 7 9 8-6-4 15z") +
    shape("suit", "m0-52 3 4-3 4-3-4z") +
    shape("paper", "M-24.5-20v-26l2.5-5 2.5 5v26z") +
    shape("gold", "M-27-21h10v3h-3.5v9h-3v-9H-27z"),
  Q:
    shape("gold", "M-10-46q-6 7-4 15t-5 13h38q-7-5-5-13t-4-15z") +
    ROBE +
    shape("trim", "M-13-21 0 0l13-21z") +
    shape("skin", "M-9-22H9Q7-13 0-12q-7-1-9-10z") +
    FACE +
    shape("gold", "M-10-37v-9h20v9Q3-39 0-43q-3 4-10 6zM0-16l3 4-3 4-3-4z") +
    shape("lips", "M-3-29h6q-3 4-6 0z") +
    shape("trim", "m-10-45-3-9q5 5 6-2 4 5 7-3 3 8 7 3 1 7 6 2l-3 9q-10-3-20 0z") +
    shape("line", "M-21-16v-15") +
    shape("suit", "M-21-28q-6-1-5-10l3 3 2-4 2 4 3-3q1 9-5 10z"),
  J:
    shape("gold", "M-10-44h20l2 11q4 6-3 6H-9q-7 0-3-6z") +
    ROBE +
    shape("trim", "M-9-21H9V0H-9z") +
    shape("gold", "m12-21 7 3L-5 0h-12z") +
    shape("paper", "M-10-24 0-21l10-3 1 6-11 3-11-3z") +
    FACE +
    shape("line", "M-2.5-29q2.5 1.5 5 0") +
    shape("paper", "M5-48q4-13 19-11-3 11-19 11z") +
    shape("suit", "M-11-43q-9-7 3-11t20 4l-1 7z") +
    shape("trim", "M-11-45h22v4h-22z") +
    shape("line", "M-22-15v-27") +
    shape("gold", "m-22-52 4 9-4 4-4-4z"),
};

/** @type {(suit: string, x: number, y: number, scale: number) => string} */
const pip = (suit, x, y, scale) =>
  `<path transform="translate(${x} ${y})scale(${scale})" d="${SUITS[suit]}"/>`;

/** @type {(rank: string, x: number, y: number, scale: number) => string} */
const letter = (rank, x, y, scale) =>
  `<path class="card__rank" transform="translate(${x} ${y})scale(${scale})" d="${RANKS[rank]}"/>`;

/** @type {(rank: string, suit: string) => string} */
function pips(rank, suit) {
  const { sides, middle } = PIPS[rank];
  const size = sides.length ? 0.95 : 1.25;
  /** @type {(x: number, row: number) => string} */
  const place = (x, row) => pip(suit, x, row * (sides.length ? 47 : 40), row > 0 ? -size : size);
  return [
    ...sides.flatMap((row) => [place(-14.5, row), place(14.5, row)]),
    ...middle.map((row) => place(0, row)),
  ].join("");
}

/** @type {(half: string) => string} */
const doubleHeaded = (half) => `${half}<g transform="rotate(180)">${half}</g>`;

/** @type {(suit: string) => string} */
function ace(suit) {
  const rays = shape("rule", "M-22-20 0-52l22 32M-12-27 0-44l12 17M-24-47v-11h11m26 0h11v11");
  const jewel = shape("gold", "m0-37 3 4-3 4-3-4z");
  const ring = '<circle class="card__rule" r="25"/>';
  return doubleHeaded(rays + jewel) + ring + pip(suit, 0, 0, 1.75);
}

/** @type {(rank: string, suit: string) => string} */
function court(rank, suit) {
  const half = `${COURTS[rank]}<g class="card__paper">${pip(suit, 20, -7.5, 0.42)}</g>`;
  const belt = shape("gold", "M-28-1.5h56v3h-56zM0-5l5 5-5 5-5-5z");
  return `<g class="card__figure">${doubleHeaded(half)}${belt}</g>`;
}

/** @type {(rank: string, suit: string) => string} */
function picture(rank, suit) {
  if (rank in COURTS) return court(rank, suit);
  return rank === "A" ? ace(suit) : pips(rank, suit);
}

/**
 * The full face and the mini one together: the style sheet shows one of them.
 * @param {string} rank "A", "2" to "10", "J", "Q" or "K"
 * @param {string} suit "S", "H", "D" or "C"
 * @returns {string}
 */
export function faceMarkup(rank, suit) {
  const index = letter(rank, 8.5, 11, 1.02) + pip(suit, 19, 63, 1.3);
  const panel = '<rect class="card__panel" x="-28.5" y="-63" width="57" height="126" rx="4"/>';
  const full = `${index}<g transform="translate(66.5 70)">${panel}${picture(rank, suit)}</g>`;
  const mini = letter(rank, 31, 16, 1.85) + pip(suit, 50, 108, 2.3);
  const faces = `<g class="card__full">${full}</g><g class="card__mini">${mini}</g>`;
  return `<svg viewBox="0 0 100 140" aria-hidden="true">${faces}</svg>`;
}
