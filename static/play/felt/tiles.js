/** Shares out a small felt. Other players get a tile each, and seats that can be picked a strip. */

const MOST_ACROSS = 3;
// The columns of the grid in tiles.css. With six, a row of one, two or three can be centred.
const COLUMNS = 6;

/** @param {HTMLElement} felt with its seats drawn */
export function layTiles(felt) {
  const tiles = [...felt.querySelectorAll(".seat:not(.seat--mine, .seat--free)")];
  const rows = Math.ceil(tiles.length / MOST_ACROSS);
  const across = Math.ceil(tiles.length / rows);
  const span = across < MOST_ACROSS ? COLUMNS / 2 : COLUMNS / MOST_ACROSS;
  felt.dataset.tileRows = String(rows);
  tiles.forEach((tile, index) => {
    const place = index % across;
    const inRow = Math.min(across, tiles.length - (index - place));
    const width = inRow === 1 && rows === 1 ? COLUMNS - 2 : span;
    const start = 1 + (COLUMNS - inRow * width) / 2 + place * width;
    tile.style.setProperty("--tile-columns", `${start} / span ${width}`);
  });

  const offered = felt.querySelectorAll(".seat--free:not(.seat--spare)");
  felt.classList.toggle("felt--offering", offered.length > 0);
  offered.forEach((seat, index) => {
    seat.style.setProperty("--along", String((index + 0.5) / offered.length));
  });
}
