/** The planner's page. The room works out every figure, and sends each part ready drawn. */

import { parts, setText } from "../../js/dom.js";
import { OUT_OF_DATE, UNREACHABLE } from "../../js/refusals.js";
import { sleep } from "../../js/sleep.js";
import { ask } from "../../odds/ask.js";
import { setUpPresets } from "./presets.js";

/**
 * @typedef {object} Answer
 * @property {Record<string, string>} html by part
 * @property {Record<string, string>} errors by field
 * @property {string} [query] the plan's address, unless there are errors
 * @property {string} [ramp] empty while the bets are the suggested ones
 * @property {number} again seconds after which to ask again, or 0
 */

const TYPING_MS = 250;
// Each game is a long job for the room, so none is begun for someone who is still choosing.
const NEW_GAME_MS = 900;
const SLOW_MS = 8000;

const form = /** @type {HTMLFormElement} */ (document.getElementById("planner"));
const page = parts(form);
const practise = /** @type {HTMLFormElement} */ (document.getElementById("practise-plan"));
let askings = 0;
// Typed bets are sent until the room has made a ramp of them.
let hasTypedBets = false;
let hasOtherChanges = false;
let asking = Promise.resolve();

function query() {
  const fields = [...new FormData(form)].map(([name, value]) => [name, String(value)]);
  return new URLSearchParams(fields.filter(([name]) => hasTypedBets || !name.startsWith("bet_")));
}

async function update(pauseMs = 0) {
  const mine = ++askings;
  const isWanted = () => mine === askings;
  form.classList.add("planner--stale");
  await sleep(pauseMs);
  while (isWanted()) {
    const slow = setTimeout(() => isWanted() && setText(page.trouble, UNREACHABLE), SLOW_MS);
    const answer = await ask(`${form.dataset.url}?${query()}`, isWanted);
    clearTimeout(slow);
    if (!isWanted()) return;
    setText(page.trouble, answer ? "" : OUT_OF_DATE);
    if (answer) show(answer);
    if (!answer?.again) return;
    await sleep(answer.again * 1000);
  }
}

/** @type {Record<string, string>} */
const drawn = {};

function show(/** @type {Answer} */ { html, errors, query: address, ramp }) {
  for (const [name, part] of Object.entries(html)) {
    // Redrawing the bets would take the cursor, or the next tap, from someone who is typing them.
    if (name === "bets" && hasTypedBets && !hasOtherChanges) delete drawn.bets;
    else if (drawn[name] !== part) redraw(name, part);
  }
  for (const place of form.querySelectorAll("[data-error]")) {
    const field = place.getAttribute("data-error") ?? "";
    setText(place, errors[field] ?? "");
    form.querySelector(`#id_${field}`)?.setAttribute("aria-invalid", String(field in errors));
  }
  form.classList.toggle("planner--stale", !address);
  if (!address) return;
  hasTypedBets = hasOtherChanges = false;
  page.ramp.value = ramp;
  form.classList.toggle("planner--own-bets", Boolean(ramp));
  history.replaceState(null, "", `?${address}`);
}

function redraw(/** @type {string} */ name, /** @type {string} */ html) {
  const focused = page[name].contains(document.activeElement) && document.activeElement?.id;
  const wasOpen = page[name].querySelector("details")?.open;
  page[name].innerHTML = drawn[name] = html; // the room's own templates
  if (wasOpen) page[name].querySelector("details")?.setAttribute("open", "");
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

function suggestBets() {
  hasTypedBets = false;
  page.ramp.value = "";
  delete drawn.bets;
}

setUpPresets(form, page.preset);
form.addEventListener("input", ({ target }) => {
  const { name } = /** @type {HTMLInputElement} */ (target);
  if (name.startsWith("bet_")) hasTypedBets = true;
  else hasOtherChanges = true;
  if (name === "system") suggestBets(); // one system's counts mean nothing in another
  asking = update(page.game.contains(target) ? NEW_GAME_MS : TYPING_MS);
});
form.addEventListener("click", ({ target }) => {
  if (!(target instanceof Element && target.closest("#suggest-bets"))) return;
  suggestBets();
  asking = update();
});
form.addEventListener("submit", (event) => event.preventDefault());

// A tap straight after typing must take the plan as typed.
practise.addEventListener("submit", async (event) => {
  event.preventDefault();
  await asking;
  if (form.matches(".planner--stale")) {
    return /** @type {HTMLElement?} */ (form.querySelector("[aria-invalid=true]"))?.focus();
  }
  practise.action = practise.dataset.url + location.search;
  practise.submit();
});

asking = update();
