/** The dialog in which a player picks their emblem. Each tap is saved, so it has no button. */

import { element, parts, setText } from "./dom.js";
import { drawEmblem, drawnEmblems, learnEmblems } from "./emblems.js";
import { pgettext } from "./language.js";
import { reasonFor, UNREACHABLE } from "./refusals.js";
import { postForm } from "./unsent.js";

/** @import {Emblem} from "./emblems.js" */

const OTHERS_SHOWN = 14;
// Those of tables/accounts/emblems.py, by kind.
const SHAPES = {
  fox: pgettext("emblem", "Fox"),
  owl: pgettext("emblem", "Owl"),
  rabbit: pgettext("emblem", "Rabbit"),
  bear: pgettext("emblem", "Bear"),
  butterfly: pgettext("emblem", "Butterfly"),
  turtle: pgettext("emblem", "Turtle"),
  whale: pgettext("emblem", "Whale"),
  fish: pgettext("emblem", "Fish"),
  octopus: pgettext("emblem", "Octopus"),
  cherries: pgettext("emblem", "Cherries"),
  mushroom: pgettext("emblem", "Mushroom"),
  clover: pgettext("emblem", "Clover"),
  cactus: pgettext("emblem", "Cactus"),
  mountain: pgettext("emblem", "Mountain"),
  flame: pgettext("emblem", "Flame"),
  sun: pgettext("emblem", "Sun"),
  moon: pgettext("emblem", "Moon"),
  star: pgettext("emblem", "Star"),
  bolt: pgettext("emblem", "Lightning"),
  rocket: pgettext("emblem", "Rocket"),
  anchor: pgettext("emblem", "Anchor"),
  key: pgettext("emblem", "Key"),
  gem: pgettext("emblem", "Gem"),
  ghost: pgettext("emblem", "Ghost"),
};
const COLOURS = {
  red: pgettext("colour", "Red"),
  orange: pgettext("colour", "Orange"),
  yellow: pgettext("colour", "Yellow"),
  lime: pgettext("colour", "Light green"),
  green: pgettext("colour", "Green"),
  teal: pgettext("colour", "Teal"),
  sky: pgettext("colour", "Light blue"),
  blue: pgettext("colour", "Blue"),
  violet: pgettext("colour", "Violet"),
  pink: pgettext("colour", "Pink"),
  brown: pgettext("colour", "Brown"),
  white: pgettext("colour", "White"),
};

/** @param {HTMLDialogElement} dialog */
export function setUpEmblemPicker(dialog) {
  const { shapes, colours, othersLine, otherEmblems, emblemProblem } = parts(dialog);
  const mine = /** @type {HTMLElement} */ (dialog.querySelector("[data-emblem-of]"));
  const player = mine.dataset.emblemOf ?? "";
  let isSaving = false;
  /** @type {Emblem} */
  let wanted = shownBy(mine);

  function open() {
    const others = drawnEmblems().filter(
      ({ dataset }) => dataset.emblemOf !== player && (dataset.shape ?? "") in SHAPES,
    );
    const eachOnce = new Map(others.map((drawn) => [drawn.dataset.emblemOf, shownBy(drawn)]));
    otherEmblems.replaceChildren(...[...eachOnce.values()].slice(0, OTHERS_SHOWN).map(drawEmblem));
    othersLine.hidden = !others.length;
    if (!shapes.childElementCount) {
      shapes.append(...choices("shape", SHAPES, (shape) => drawEmblem([shape, ""])));
      colours.append(...choices("colour", COLOURS, (colour) => drawEmblem(["", colour])));
    }
    setText(emblemProblem, "");
    show(isSaving ? wanted : shownBy(mine));
  }

  function show(/** @type {Emblem} */ emblem) {
    wanted = emblem;
    learnEmblems({ [player]: emblem });
    for (const input of dialog.querySelectorAll("input"))
      input.checked = emblem.includes(input.value);
    for (const drawn of shapes.querySelectorAll(".emblem")) drawn.dataset.colour = emblem[1];
  }

  /** One request at a time, so that the last tap is the one that is kept. */
  async function pick(/** @type {Emblem} */ emblem) {
    /** @type {Emblem} */
    let kept = wanted;
    setText(emblemProblem, "");
    show(emblem);
    if (isSaving) return;
    isSaving = true;
    while (kept !== wanted) {
      /** @type {Emblem} */
      const sent = wanted;
      const problem = await save(dialog.dataset.url ?? "", sent);
      if (problem) {
        show(kept);
        setText(emblemProblem, problem);
        if (!dialog.open) dialog.showModal();
      } else kept = sent;
    }
    isSaving = false;
  }

  document.addEventListener("click", ({ target }) => {
    if (target instanceof Element && target.closest("[data-opens=emblem]")) open();
  });
  dialog.addEventListener("change", ({ target }) => {
    const { name, value } = /** @type {HTMLInputElement} */ (target);
    pick(name === "shape" ? [value, wanted[1]] : [wanted[0], value]);
  });
}

/** @type {(drawn: HTMLElement) => Emblem} */
const shownBy = ({ dataset: { shape = "", colour = "" } }) => [shape, colour];

/** @type {(name: string, labels: Record<string, string>, draw: (value: string) => Node) => Node[]} */
const choices = (name, labels, draw) =>
  Object.entries(labels).map(([value, title]) => {
    const input = Object.assign(element("input"), { type: "radio", name, value, title });
    input.setAttribute("aria-label", title);
    return element("span", "emblem-picker__choice", input, draw(value));
  });

/** Gives what went wrong, or "". @type {(url: string, emblem: Emblem) => Promise<string>} */
async function save(url, [shape, colour]) {
  try {
    const response = await postForm(url, { shape, colour });
    return response.ok ? "" : await reasonFor(response);
  } catch {
    return UNREACHABLE;
  }
}
