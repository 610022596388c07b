/** The first three places. Equals share a step. */

import { element, redraw } from "../js/dom.js";
import { emblemOf } from "../js/emblems.js";
import { icon } from "../js/icons.js";
import { chipCount, namesOf, ordinal, playerCount } from "./words.js";

/** @import {Board, Entrant} from "./board.js" */

const PLACES = [1, 2, 3];
const MOST_FACES = 3;

export const isOnPodium = (/** @type {Entrant} */ { place, status }) =>
  PLACES.includes(place) && status !== "no_show";

/** @type {(list: HTMLElement, board: Board) => void} */
export function showPodium(list, { standings }) {
  const best = standings.filter(isOnPodium);
  const steps = PLACES.map((place) => best.filter((each) => each.place === place));
  redraw(list, steps, () => steps.filter((step) => step.length).map(stepOf));
}

function stepOf(/** @type {Entrant[]} */ entrants) {
  const [{ place, chips }] = entrants;
  const faces = element(
    "span",
    "podium__faces",
    ...entrants.slice(0, MOST_FACES).map(({ player }) => emblemOf(player)),
  );
  const block = element("span", "podium__block", element("b", "", ordinal(place)));
  if (place === 1) block.append(icon("trophy"));
  // The heading above the podium names every winner.
  const isCounted = place === 1 && entrants.length > MOST_FACES;
  const names = isCounted ? playerCount(entrants.length) : namesOf(entrants);
  const step = element(
    "li",
    `podium__step podium__step--${place}`,
    block,
    element("span", "podium__name", names),
    element("span", "podium__chips", chipCount(chips)),
    faces,
  );
  step.style.setProperty("--letters", String(names.length));
  return step;
}
