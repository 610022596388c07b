/** The counting dialog. The room keeps the system, and this browser what is to be shown. */

import { parts, setText } from "../../js/dom.js";
import { post } from "./forms.js";

const KEY = "soft17.counting";

export class Choices {
  onChange = () => {};
  /** The system's key as the room last gave it, or "". */
  system = "";

  #form;
  #parts;
  #saving = 0;

  /**
   * @param {HTMLDialogElement} dialog
   * @param {string} url that takes the system
   */
  constructor(dialog, url) {
    this.#form = dialog.querySelector("form");
    this.#parts = parts(dialog);
    this.#load();
    this.#form.addEventListener("change", async ({ target }) => {
      if (target.name === "system") await this.#saveSystem(url, target.value);
      else this.#store();
      this.onChange();
    });
  }

  /** @returns {"show" | "hide" | "ask"} */
  get mode() {
    return this.#form.elements.mode.value;
  }

  get edge() {
    return this.#form.elements.edge.checked;
  }

  get cardsLeft() {
    return this.#form.elements.cardsLeft.checked;
  }

  systemIs(/** @type {string} */ system) {
    if (this.#saving) return; // that news is about to be out of date
    this.system = this.#form.elements.system.value = system;
    this.#parts.whileOff.hidden = Boolean(system);
    this.#parts.whileOn.hidden = !system;
    for (const tags of this.#form.querySelectorAll("[data-system]")) {
      tags.hidden = tags.dataset.system !== system;
    }
  }

  async #saveSystem(/** @type {string} */ url, /** @type {string} */ system) {
    this.#saving += 1;
    const { problem = "" } = await post(url, { system });
    this.#saving -= 1;
    setText(this.#parts.problem, problem);
    this.systemIs(problem ? this.system : system);
  }

  #load() {
    const { mode, edge, cardsLeft } = this.#form.elements;
    try {
      const stored = JSON.parse(localStorage.getItem(KEY));
      if (stored) [mode.value, edge.checked, cardsLeft.checked] = stored;
    } catch {
      // Storage is blocked, so the choices last until the page closes.
    }
  }

  #store() {
    try {
      localStorage.setItem(KEY, JSON.stringify([this.mode, this.edge, this.cardsLeft]));
    } catch {
      // As above.
    }
  }
}
