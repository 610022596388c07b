/** Shares out a small felt. Only other players, and seats that can be picked, get a tile. */

const MOST_ACROSS = 3;
// The columns of the grid in tiles.css. With six, a row of one, two or three can be centred.
const COLUMNS = 6;

/** @param {HTMLElement} felt with its seats drawn */
export function layTiles(felt) {
  const tiles = [...felt.querySelectorAll(".seat:not(.seat--mine, .seat--spare)")];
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
}
