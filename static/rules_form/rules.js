/** Brings rules_form/rules.html to life. */

import "../odds/preview.js";
import { setUpPresets } from "./presets.js";

/** @param {HTMLFormElement} form */
export function setUpRules(form) {
  setUpPresets(form.querySelector(".rules__presets"));
}
