/** `<house-edge data-url>` stands in for an edge that was not ready when its page was made. */

import { ask } from "./ask.js";

// The admin's list of tables loads this too, and has no catalogue for language.js.
const PERCENT = new Intl.NumberFormat(document.documentElement.lang, {
  style: "percent",
  minimumFractionDigits: 2,
  numberingSystem: "latn",
});

// One at a time: a long list of tables must not use up the browser's connections.
let turn = Promise.resolve();

customElements.define(
  "house-edge",
  class extends HTMLElement {
    connectedCallback() {
      turn = turn.then(async () => {
        const odds = await ask(this.dataset.url, () => this.isConnected);
        if (odds) this.textContent = PERCENT.format(odds.house_edge_pct / 100);
      });
    }
  },
);
