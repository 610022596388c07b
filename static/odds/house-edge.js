/** `<house-edge data-url>` stands in for an edge that was not ready when its page was made. */

import { ask, percent } from "./ask.js";

// One at a time: a long list of tables must not use up the browser's connections.
let turn = Promise.resolve();

customElements.define(
  "house-edge",
  class extends HTMLElement {
    connectedCallback() {
      turn = turn.then(async () => {
        const odds = await ask(this.dataset.url, () => this.isConnected);
        if (odds) this.textContent = percent(odds.house_edge_pct);
      });
    }
  },
);
