/** Fills the form in from a named format, and keeps its estimate of the tournament's length up to date. */

import { setText } from "../js/dom.js";
import "../rules_form/rules.js";

// Long enough to let someone finish typing.
const SETTLE_MS = 250;

const estimate = document.getElementById("estimate");
const form = estimate.closest("form");
/** Each radio button, with the settings that it stands for. */
const formats = new Map(
  [...document.querySelectorAll("#formats label")].map((label) => [
    label.querySelector("input"),
    Object.entries(JSON.parse(label.nextElementSibling.textContent)),
  ]),
);
let timer = 0;
let asked = 0;

const propertyOf = (/** @type {string} */ name) =>
  form.elements[name].type === "checkbox" ? "checked" : "value";
const valueIn = (/** @type {string} */ name) => String(form.elements[name][propertyOf(name)]);

async function update() {
  const question = ++asked;
  const fields = estimate.dataset.fields.split(" ").map((name) => [name, valueIn(name)]);
  const answer = await fetch(`${estimate.dataset.url}?${new URLSearchParams(fields)}`)
    .then((response) => response.json())
    .catch(() => ({ words: "" }));
  if (question === asked) setText(estimate, answer.words);
}

form.addEventListener("input", ({ target }) => {
  const chosen = formats.get(target);
  if (!(chosen || estimate.dataset.fields.split(" ").includes(target.name))) return;
  for (const [name, value] of chosen ?? []) form.elements[name][propertyOf(name)] = value;
  for (const [radio, settings] of formats) {
    radio.checked = settings.every(([name, value]) => valueIn(name) === String(value));
  }
  clearTimeout(timer);
  timer = setTimeout(update, SETTLE_MS);
});
