/** `<odds-preview data-url data-rules>`, in a form of rules, shows their odds as they change. */

import { sleep } from "../js/sleep.js";
import { showOfferedPayTables, showSideEdges } from "../rules_form/pay-tables.js";
import { ask } from "./ask.js";

// Long enough to let someone finish typing.
const SETTLE = 200;

/** @param {HTMLElement} panel */
function follow(panel) {
  const form = panel.closest("form");
  const names = panel.dataset.rules.split(" ");
  const entry = (/** @type {string} */ name) => {
    const { type, checked, value } = form.elements[name];
    return [name, type === "checkbox" ? String(checked) : value];
  };
  // The language in which the form's numbers are written, which another tab cannot change.
  const language = ["numbers_in", String(new FormData(form).get("numbers_in"))];
  const query = () => {
    const rules = names.filter((name) => form.elements[name]).map(entry);
    return new URLSearchParams([...rules, language]).toString();
  };
  /** @type {string | null} */
  let shown = null;
  let asking = false;

  // One question at a time, so that answers cannot cross and skipped rules are never computed.
  async function update() {
    showOfferedPayTables(form);
    if (asking || shown === query()) return;
    asking = true;
    panel.setAttribute("aria-busy", "true");
    while (shown !== query()) {
      await sleep(SETTLE);
      const asked = query();
      const isWanted = () => panel.isConnected && query() === asked;
      const answer = await ask(`${panel.dataset.url}?${asked}`, isWanted, ({ html }) => {
        if (html) panel.innerHTML = html;
      });
      if (query() !== asked && !answer) continue;
      if (answer) panel.innerHTML = answer.html;
      else panel.textContent = panel.dataset.failed;
      showSideEdges(form, answer?.side_edges);
      shown = asked;
    }
    panel.setAttribute("aria-busy", "false");
    asking = false;
  }

  form.addEventListener("input", update);
  form.addEventListener("change", update);
  // Going back to the page, a browser restores what was typed without any event.
  window.addEventListener("pageshow", update);
  update();
}

customElements.define(
  "odds-preview",
  class extends HTMLElement {
    connectedCallback() {
      follow(this);
    }
  },
);
