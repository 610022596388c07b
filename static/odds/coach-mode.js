/** How much this browser wants to hear from the coach. Tabs share the choice. */

import { mode as tableMode } from "../play/mode.js";

/** @typedef {"off" | "show" | "afterwards"} Mode */

const KEY = "soft17.coach";
// A practice table has a choice of its own, which starts on.
const PRACTICE_KEY = "soft17.coach.practice";
const MODES = ["off", "show", "afterwards"];

/** Whether this browser has never chosen, or been offered the coach. */
export function isNewcomer() {
  try {
    return localStorage.getItem(KEY) === null;
  } catch {
    return false; // it would be offered on every visit
  }
}

export function rememberOffer() {
  try {
    if (isNewcomer()) localStorage.setItem(KEY, "off");
  } catch {
    // Storage is full.
  }
}

/**
 * @param {HTMLFormElement} form its radio buttons are named "mode"
 * @param {() => void} onChange
 * @returns {() => Mode}
 */
export function setUpMode(form, onChange) {
  const { mode } = form.elements;
  const [ownKey, atFirst] = tableMode.teaches ? [PRACTICE_KEY, "show"] : [KEY, "off"];
  mode.value = atFirst;
  const load = () => {
    try {
      const stored = localStorage.getItem(ownKey);
      mode.value = MODES.includes(stored) ? stored : atFirst;
    } catch {
      // Storage is blocked, so the choice lasts until the page closes.
    }
  };
  form.addEventListener("change", () => {
    try {
      localStorage.setItem(ownKey, mode.value);
    } catch {
      // As above.
    }
    onChange();
  });
  window.addEventListener("storage", ({ key }) => {
    if (key !== ownKey) return;
    load();
    onChange();
  });
  load();
  return () => mode.value;
}
