/** The count-down drill: through a deck against the clock, then the count. */

import { cardElement } from "../../js/cards.js";
import { pageData, parts, setText } from "../../js/dom.js";
import { formatNumber, gettext, pgettext, sentences } from "../../js/language.js";
import { keepUnsent, leftoversSent } from "../../js/unsent.js";
import { post, setUpCountFields } from "./forms.js";
import { readCount, signed } from "./words.js";

const TICK_MS = 100;
// Someone who is tapping fast must not answer, or start again, with a tap meant for a card.
const REST_MS = 700;

const root = document.getElementById("count-down");
const page = parts(root);
const form = root.querySelector("form");
// Translators: A button: shows the next card.
const NEXT = pgettext("card", "Next");
// Translators: A button: goes through another deck.
const AGAIN = gettext("Again");

function seconds(/** @type {number} */ ms) {
  // Translators: A time on a stopwatch, such as "24.5 s".
  return gettext("%(seconds)s s", { seconds: formatNumber(ms / 1000, { places: 1 }) });
}

/** @type {{cards: string[], held_back: string[], count: number, best_ms: ?number}} */
let deck = pageData("count-down-start");
/** The result that the room has yet to hear. Its answer is the next deck. */
let unsent = null;
let reporting = Promise.resolve();
let shown = 0;
let began = 0;
let took = 0;
let ticker = 0;

/** @type {(stage: string, says: string, button: string, cards: (string | null)[]) => void} */
function show(stage, says, button, cards) {
  root.dataset.stage = stage;
  page.cards.replaceChildren(...cards.map((card) => cardElement(card)));
  setText(page.says, says);
  setText(page.go, button);
  showBest();
}

function showBest() {
  // Translators: The player's quickest time so far.
  setText(page.best, deck.best_ms ? gettext("Best %(time)s", { time: seconds(deck.best_ms) }) : "");
}

function rest() {
  page.go.disabled = true;
  setTimeout(() => {
    page.go.disabled = false;
    if (root.dataset.stage === "asking" && matchMedia("(hover: hover)").matches) {
      form.elements.running.select();
    } else page.go.focus({ preventScroll: true });
  }, REST_MS);
}

async function start() {
  if (unsent) await waitForDeck();
  if (unsent) return;
  root.scrollIntoView({ block: "nearest" });
  shown = 0;
  began = performance.now();
  clearInterval(ticker);
  ticker = setInterval(() => setText(page.clock, seconds(performance.now() - began)), TICK_MS);
  turnOver();
}

async function waitForDeck() {
  page.go.disabled = true;
  setText(page.go, gettext("Shuffling…"));
  await reporting;
  if (unsent) await report();
  setText(page.go, AGAIN);
  page.go.disabled = false;
  page.go.focus({ preventScroll: true });
}

function turnOver() {
  const cards = deck.cards.slice(
    shown,
    shown + (document.getElementById("in-pairs").checked ? 2 : 1),
  );
  shown += cards.length;
  if (cards.length) return show("counting", "", NEXT, cards);
  took = Math.max(Math.round(performance.now() - began), 1);
  clearInterval(ticker);
  setText(page.clock, seconds(took));
  form.reset();
  show("asking", gettext("What is the count?"), pgettext("answer", "Check"), [null]);
  rest();
}

function mark() {
  const right = readCount(form.elements.running.value) === deck.count;
  const isBest = right && took < (deck.best_ms ?? Infinity);
  const value = signed(deck.count);
  const verdict = [
    right
      ? gettext("Right: %(value)s, in %(time)s.", { value, time: seconds(took) })
      : gettext("No, it was %(value)s.", { value }),
    isBest && gettext("Your best yet!"),
    // Translators: "These" are the cards on show, which were left out of the deck.
    gettext("These were held back."),
  ];
  if (isBest) deck.best_ms = took;
  show("marked", sentences(...verdict), AGAIN, deck.held_back);
  unsent = { right, milliseconds: took };
  const body = String(new URLSearchParams(unsent));
  keepUnsent([{ url: root.dataset.url, type: "application/x-www-form-urlencoded", body }]);
  rest();
  reporting = report();
}

async function report() {
  const { answer, problem = "" } = await post(root.dataset.url, unsent);
  setText(page.trouble, problem);
  if (!answer) return;
  deck = { ...answer, best_ms: answer.best_ms ?? deck.best_ms };
  unsent = null;
  keepUnsent([]);
}

// This page was drawn before the room had the result that an earlier one left.
leftoversSent.then((answers) => {
  const best = answers.get(root.dataset.url)?.best_ms;
  if (best && best < (deck.best_ms ?? Infinity)) deck.best_ms = best;
  showBest();
});

const STEPS = { ready: start, counting: turnOver, asking: mark, marked: start };

setUpCountFields(form);
form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (!page.go.disabled) STEPS[root.dataset.stage]();
});
page.felt.addEventListener("click", () => root.dataset.stage !== "asking" && page.go.click());
// Translators: To count down a deck is to keep a card counter's count through all of it.
show("ready", gettext("Count down the deck"), gettext("Start"), [null]);
page.go.disabled = false;
page.go.focus({ preventScroll: true });
document
  .querySelector(".drill-topics [aria-current]")
  .scrollIntoView({ block: "nearest", inline: "center" });
