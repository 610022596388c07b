/** Points a page that was fetched ahead at its table. It must run before the table's modules. */

import { takeHandOver } from "../going.js";

const NO_TABLE_YET = "-";
const page = document.getElementById("table");

if (page.dataset.slug === NO_TABLE_YET) {
  const { slug, parts } = takeHandOver() ?? {};
  if (slug) {
    page.dataset.slug = slug;
    document.getElementById("tournament").textContent = JSON.stringify(parts);
    for (const link of document.querySelectorAll(`a[href^="/tables/${NO_TABLE_YET}/"]`)) {
      link.href = link.pathname.replace(NO_TABLE_YET, slug);
    }
    history.replaceState(null, "", `/tables/${slug}/`);
  } else location.replace("../");
}
