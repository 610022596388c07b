/** Keeps the form's estimate of the tournament's length up to date. */

import { setText } from "../js/dom.js";
import "../rules_form/rules.js";

// Long enough to let someone finish typing.
const SETTLE_MS = 250;

const estimate = document.getElementById("estimate");
const form = estimate.closest("form");
let timer = 0;
let asked = 0;

async function update() {
  const question = ++asked;
  const fields = estimate.dataset.fields
    .split(" ")
    .map((name) => [name, form.elements[name].value]);
  const answer = await fetch(`${estimate.dataset.url}?${new URLSearchParams(fields)}`)
    .then((response) => response.json())
    .catch(() => ({ words: "" }));
  if (question === asked) setText(estimate, answer.words);
}

form.addEventListener("input", ({ target }) => {
  if (!estimate.dataset.fields.split(" ").includes(target.name)) return;
  clearTimeout(timer);
  timer = setTimeout(update, SETTLE_MS);
});
