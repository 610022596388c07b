/** The count-down drill: through a deck against the clock, then the count. */

import { cardElement } from "../../js/cards.js";
import { pageData, parts, setText } from "../../js/dom.js";
import { keepUnsent, leftoversSent } from "../../js/unsent.js";
import { post, setUpCountFields } from "./forms.js";
import { signed } from "./words.js";

const TICK_MS = 100;
// Someone who is tapping fast must not answer, or start again, with a tap meant for a card.
const REST_MS = 700;

const root = document.getElementById("count-down");
const page = parts(root);
const form = root.querySelector("form");
const seconds = (/** @type {number} */ ms) => `${(ms / 1000).toFixed(1)} s`;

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
  setText(page.best, deck.best_ms ? `Best ${seconds(deck.best_ms)}` : "");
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
  setText(page.go, "Shuffling…");
  await reporting;
  if (unsent) await report();
  setText(page.go, "Again");
  page.go.disabled = false;
  page.go.focus({ preventScroll: true });
}

function turnOver() {
  const cards = deck.cards.slice(
    shown,
    shown + (document.getElementById("in-pairs").checked ? 2 : 1),
  );
  shown += cards.length;
  if (cards.length) return show("counting", "", "Next", cards);
  took = Math.max(Math.round(performance.now() - began), 1);
  clearInterval(ticker);
  setText(page.clock, seconds(took));
  form.reset();
  show("asking", "What is the count?", "Check", [null]);
  rest();
}

function mark() {
  const right = form.elements.running.valueAsNumber === deck.count;
  const isBest = right && took < (deck.best_ms ?? Infinity);
  const verdict = right
    ? `Right: ${signed(deck.count)}, in ${seconds(took)}.${isBest ? " Your best yet!" : ""}`
    : `No, it was ${signed(deck.count)}.`;
  if (isBest) deck.best_ms = took;
  show("marked", `${verdict} These were held back.`, "Again", deck.held_back);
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
show("ready", "Count down the deck", "Start", [null]);
page.go.disabled = false;
page.go.focus({ preventScroll: true });
document
  .querySelector(".drill-topics [aria-current]")
  .scrollIntoView({ block: "nearest", inline: "nearest" });
