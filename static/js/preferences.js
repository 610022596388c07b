// This browser's choices: all off at first, and shared between tabs.
// Where storage is blocked they last until the page closes. Importing this applies those that CSS reads.

/** @typedef {"fourColour" | "muted" | "noShortcuts" | "screenSound"} Preference */

const PREFIX = "soft17.";
const chosen = { fourColour: false, muted: false, noShortcuts: false, screenSound: false };
/** @type {Set<() => void>} */
const listeners = new Set();

function announce() {
  document.documentElement.toggleAttribute("data-four-colour", chosen.fourColour);
  document.documentElement.toggleAttribute("data-no-shortcuts", chosen.noShortcuts);
  for (const listener of listeners) listener();
}

function load() {
  try {
    for (const name of Object.keys(chosen)) {
      chosen[name] = localStorage.getItem(PREFIX + name) === "true";
    }
  } catch {
    // Storage is blocked, so the defaults stand.
  }
  announce();
}

/** @type {(name: Preference) => boolean} */
export const getPreference = (name) => chosen[name];

/**
 * @param {Preference} name
 * @param {boolean} value
 */
export function setPreference(name, value) {
  chosen[name] = value;
  try {
    localStorage.setItem(PREFIX + name, String(value));
  } catch {
    // Storage is blocked or full; the choice still holds on this page.
  }
  announce();
}

/** @param {() => void} listener called now, and after each change in this tab or another */
export function watchPreferences(listener) {
  listeners.add(listener);
  listener();
}

window.addEventListener("storage", load);
load();
