// Loaded by every page. It brings server-rendered markup to life:
//   <span class="card" data-card="AS">AS</span>            is drawn (an empty code is face down)
//   <input type="checkbox" data-preference="fourColour">   shows and sets that preference
//   <button data-opens="ID">                               opens that dialog
//   <a class="brand"><bdi>The room</bdi></a>               takes two smaller lines if it must

import { paintCard } from "./cards.js";
import { setUpDialogs } from "./dialogs.js";
import { setUpEmblemPicker } from "./emblem-picker.js";
import "./language-chooser.js";
import { getPreference, setPreference, watchPreferences } from "./preferences.js";
import "./unsent.js";

setUpDialogs();
const picker = document.querySelector("dialog#emblem");
if (picker) setUpEmblemPicker(picker);

for (const card of document.querySelectorAll(".card[data-card]:not([role])")) {
  paintCard(card, card.dataset.card || null);
}

for (const checkbox of document.querySelectorAll("input[data-preference]")) {
  const name = checkbox.dataset.preference;
  checkbox.addEventListener("change", () => setPreference(name, checkbox.checked));
  watchPreferences(() => {
    checkbox.checked = getPreference(name);
  });
}

for (const brand of document.querySelectorAll(".brand")) {
  const name = brand.querySelector("bdi");
  const fit = () => {
    brand.classList.remove("brand--long");
    brand.classList.toggle("brand--long", name.scrollWidth > name.clientWidth);
  };
  fit();
  window.addEventListener("resize", fit);
}
