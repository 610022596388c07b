/** Shares out a small felt. Other players get a tile each, and seats that can be picked a strip. */

const MOST_ACROSS = 3;
// The columns of the grid in tiles.css. With twelve, a row of one, two or three can be centred.
const COLUMNS = 12;
// By how many spots the visitor has: the columns for the largest, and for each of the others.
const SPOT_COLUMNS = { 1: [12], 2: [7, 5], 3: [6, 3] };

/** @param {HTMLElement} felt with its seats drawn */
export function layTiles(felt) {
  const tiles = [...felt.querySelectorAll(".seat:not(.seat--own, .seat--free)")];
  const rows = Math.ceil(tiles.length / MOST_ACROSS);
  const across = Math.ceil(tiles.length / rows);
  const span = across < MOST_ACROSS ? COLUMNS / 2 : COLUMNS / MOST_ACROSS;
  felt.dataset.tileRows = String(rows);
  tiles.forEach((tile, index) => {
    const place = index % across;
    const inRow = Math.min(across, tiles.length - (index - place));
    const width = inRow === 1 && rows === 1 ? COLUMNS - 4 : span;
    const start = 1 + (COLUMNS - inRow * width) / 2 + place * width;
    tile.style.setProperty("--tile-columns", `${start} / span ${width}`);
  });

  const own = felt.querySelectorAll(".seat--own");
  let column = 1;
  for (const spot of own) {
    const width = SPOT_COLUMNS[own.length][spot.matches(".seat--mine") ? 0 : 1];
    spot.style.setProperty("--tile-columns", `${column} / span ${width}`);
    column += width;
  }

  const offered = felt.querySelectorAll(".seat--free:not(.seat--spare)");
  felt.classList.toggle("felt--offering", offered.length > 0);
  felt.classList.toggle("felt--with-free-seat", Boolean(felt.querySelector(".seat--free")));
  // On its side, the felt has tiles for every seat beside the visitor's largest.
  const beside = own.length ? tiles.length + own.length - 1 + offered.length : tiles.length;
  felt.dataset.tileColumns = String(Math.ceil(beside / MOST_ACROSS));
  offered.forEach((seat, index) => {
    seat.style.setProperty("--along", String((index + 0.5) / offered.length));
  });
}
