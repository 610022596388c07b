/** Giving a count, and sending it to the room. */

import { gettext } from "../../js/language.js";
import { OUT_OF_DATE, UNREACHABLE } from "../../js/refusals.js";
import { readCount } from "./words.js";

const TIMEOUT_MS = 20_000;
const STEPS = { ArrowUp: 1, ArrowDown: -1 };

/** Checks each of a form's counts as it is typed, and steps it by its buttons and the arrow keys. */
export function setUpCountFields(/** @type {HTMLFormElement} */ form) {
  for (const field of form.querySelectorAll(".count-field")) {
    const input = field.querySelector("input");
    const step = (/** @type {number} */ by) => {
      input.value = String(Math.round(readCount(input.value) || 0) + by);
      validate(input);
    };
    field.addEventListener("click", ({ target }) => {
      if (target.dataset.by) step(Number(target.dataset.by));
    });
    input.addEventListener("keydown", (event) => {
      if (!STEPS[event.key]) return;
      event.preventDefault();
      step(STEPS[event.key]);
    });
    input.addEventListener("input", () => validate(input));
    form.addEventListener("reset", () => input.setCustomValidity(""));
  }
}

function validate(/** @type {HTMLInputElement} */ input) {
  const count = readCount(input.value);
  let problem = "";
  if (input.name === "running" && !Number.isInteger(count)) {
    problem = gettext("The running count is a whole number, such as 4 or -2.");
  } else if (Number.isNaN(count)) {
    problem = gettext("The true count is a number, such as %(example)s or -2.", { example: 1.5 });
  }
  input.setCustomValidity(problem);
}

/**
 * @param {string} url
 * @param {Record<string, string | number | boolean>} fields
 * @returns {Promise<{answer?: any, problem?: string}>}
 */
export async function post(url, fields) {
  const token = document.querySelector("[name=csrfmiddlewaretoken]").value;
  try {
    const response = await fetch(url, {
      method: "POST",
      body: new URLSearchParams({ ...fields, csrfmiddlewaretoken: token }),
      redirect: "manual",
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    if (response.ok) return { answer: response.status === 204 ? {} : await response.json() };
    if (response.status === 400) return { problem: await response.text() };
    return { problem: response.status < 500 ? OUT_OF_DATE : UNREACHABLE };
  } catch {
    return { problem: UNREACHABLE };
  }
}
