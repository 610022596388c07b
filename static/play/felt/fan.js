/** Lays a hand's cards out as large as their box allows, with every index in sight. */

const ASPECT = 1.4;
// The share of a card's width, and of its height, that its corner index takes.
const INDEX = { across: 0.38, down: 0.57 };
const ROOMY_STEP = 0.52;
// Mini cards are all index, so they lie apart; theirs is this many times as large.
const MINI = { across: 1.06, down: 1.04 };
const MINI_GAIN = 1.8;
const SMALLEST_FULL_CARD = 36;
const SHORTEST_ROW = 3;

const resized = new ResizeObserver((entries) => {
  for (const { target } of entries) {
    if (target.isConnected) arrange(target);
    else resized.unobserve(target);
  }
});

/** Keeps the cards in `fan` arranged as its size changes. */
export const keepArranged = (/** @type {HTMLElement} */ fan) => resized.observe(fan);

/**
 * The style sheet gives the box, and the widest card as `--card-max`. A long hand takes more rows
 * if that keeps it larger, and a cramped one turns to mini cards.
 * @param {HTMLElement} fan
 */
export function arrange(fan) {
  const cards = /** @type {HTMLElement[]} */ ([...fan.children]);
  const { clientWidth: width, clientHeight: height } = fan;
  if (!cards.length || width < 2) return;
  const largest = Number.parseFloat(getComputedStyle(fan).scrollMarginLeft);

  const bestFit = (/** @type {typeof INDEX} */ shown) =>
    [1, 2, 3]
      .filter((rows) => cards.length > (rows - 1) * SHORTEST_ROW)
      .map((rows) => {
        const columns = Math.ceil(cards.length / rows);
        const across = width / (1 + shown.across * (columns - 1));
        const down = height / ASPECT / (1 + shown.down * (rows - 1));
        return { shown, rows, columns, size: Math.floor(Math.min(largest, across, down)) };
      })
      .reduce((best, other) => (other.size > best.size * 1.25 ? other : best));

  const [full, mini] = [bestFit(INDEX), bestFit(MINI)];
  const useMini = full.size < SMALLEST_FULL_CARD && mini.size * MINI_GAIN > full.size * 1.1;
  const { shown, rows, columns, size } = useMini ? mini : full;
  const widestStep = size * Math.max(shown.across, ROOMY_STEP);
  const step = Math.min(widestStep, (width - size) / Math.max(columns - 1, 1));
  const drop = size * ASPECT * shown.down;
  const spread = size + step * (columns - 1);
  const left = (width - spread) / 2;
  const spare = height - size * ASPECT - drop * (rows - 1);

  fan.style.setProperty("--card-width", `${size}px`);
  cards.forEach((card, index) => {
    card.classList.toggle("card--mini", useMini);
    card.style.left = `${left + step * (index % columns)}px`;
    card.style.top = `${spare + drop * Math.floor(index / columns)}px`;
  });
}
