/** A button with `data-question` and `data-consequence` asks before it sends its form. */

import { confirmFirst } from "../play/panels/confirm.js";

/** @type {HTMLButtonElement | null} */
let confirmed = null;

document.addEventListener("click", async (event) => {
  const button = /** @type {Element} */ (event.target).closest("button");
  const { question, consequence = "" } = button?.dataset ?? {};
  if (!button || !question || button === confirmed) return;
  event.preventDefault();
  const action = button.textContent?.trim() ?? "";
  if (!(await confirmFirst({ title: question, text: consequence, action }))) return;
  confirmed = button;
  button.click();
  confirmed = null;
});
