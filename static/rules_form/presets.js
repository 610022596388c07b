/** A form's preset buttons. They only fill in its rules. */

import { pageData } from "../js/dom.js";

/** @param {HTMLInputElement} field */
const textOf = (field) => String(field.type === "checkbox" ? field.checked : field.value);

/**
 * A button is shown as pressed while the form holds its rules.
 * @param {HTMLElement} group holds a button for each preset, whose value is its name
 */
export function setUpPresets(group) {
  const presets = pageData("preset-rules");
  const form = group.closest("form");
  const buttons = group.querySelectorAll("button");
  const rulesOf = (/** @type {HTMLButtonElement} */ { value }) => Object.entries(presets[value]);

  function mark() {
    for (const button of buttons) {
      const held = rulesOf(button).every(
        ([name, value]) => textOf(form.elements[name]) === String(value),
      );
      button.setAttribute("aria-pressed", String(held));
    }
  }

  function fillIn(/** @type {HTMLButtonElement} */ button) {
    for (const [name, value] of rulesOf(button)) {
      const field = form.elements[name];
      if (field.type === "checkbox") field.checked = value;
      else field.value = value;
    }
    form.dispatchEvent(new Event("input", { bubbles: true }));
  }

  for (const button of buttons) button.addEventListener("click", () => fillIn(button));
  form.addEventListener("input", mark);
  mark();
}
