/** A form's preset buttons. They only fill in its rules. */

import { pageData, setText } from "../js/dom.js";

/** @param {HTMLInputElement} field */
const textOf = (field) => String(field.type === "checkbox" ? field.checked : field.value);

/**
 * While the form holds a preset's rules, its button is pressed and the group's status shows
 * the button's `data-words`.
 * @param {HTMLElement} group holds a button for each preset, whose value is its key
 */
export function setUpPresets(group) {
  const presets = pageData("preset-rules");
  const form = group.closest("form");
  const buttons = [...group.querySelectorAll("button")];
  const rulesOf = (/** @type {HTMLButtonElement} */ { value }) => Object.entries(presets[value]);

  function mark() {
    const held = buttons.find((button) =>
      rulesOf(button).every(([name, value]) => textOf(form.elements[name]) === String(value)),
    );
    for (const button of buttons) button.setAttribute("aria-pressed", String(button === held));
    setText(group.querySelector("[role=status]"), held?.dataset.words ?? "");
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
