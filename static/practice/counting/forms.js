/** Giving a count, and sending it to the room. */

import { OUT_OF_DATE, UNREACHABLE } from "../../js/refusals.js";

const TIMEOUT_MS = 20_000;

/** Makes the − and + buttons beside each of a form's counts work. */
export function setUpCountFields(/** @type {HTMLFormElement} */ form) {
  form.addEventListener("click", ({ target }) => {
    const button = target.closest("[data-by]");
    const input = button?.parentElement.querySelector("input");
    if (input) input.value = Math.round(Number(input.value)) + Number(button.dataset.by);
  });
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
