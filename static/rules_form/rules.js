/** `<rules-form>`, from rules_form/rules.html. It works in a form that is fetched later, too. */

import "../odds/preview.js";
import { setUpPresets } from "./presets.js";

customElements.define(
  "rules-form",
  class extends HTMLElement {
    connectedCallback() {
      setUpPresets(this.querySelector(".rules__presets"));
    }
  },
);
