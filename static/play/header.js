/** The header: the table's name, the connection, who is watching, and the sound switch. */

import { parts, setText } from "../js/dom.js";
import { gettext, ngettext } from "../js/language.js";
import { getPreference, setPreference, watchPreferences } from "../js/preferences.js";

/** @import {Session} from "./session.js" */
/** @import {View} from "./types.js" */

const STATES = {
  connecting: gettext("Connecting"),
  // Translators: The page is connected to the table.
  live: gettext("Live"),
  paused: gettext("Paused"),
  reconnecting: gettext("Reconnecting"),
  shut_out: gettext("Offline"),
  gone: gettext("Offline"),
};

/**
 * @param {HTMLElement} page
 * @param {Session} session
 */
export function setUpHeader(page, session) {
  const { tableName, connection, watching, mute } = parts(page);
  session.on("change", () => {
    const { view, state } = session;
    page.dataset.connection = state;
    page.toggleAttribute("data-seated", Boolean(session.seat || session.backer));
    page.toggleAttribute("data-host-alone", isHostAlone(session));
    setText(connection, STATES[state]);
    if (view?.options.name) setText(tableName, view.options.name);
    setText(watching, view && state === "live" ? onlookersOf(view) : "");
    page.toggleAttribute("data-onlookers", Boolean(watching.textContent));
  });
  session.on("view", (/** @type {View} */ { options }) => {
    for (const opener of document.querySelectorAll("[data-opens=invite]")) {
      opener.toggleAttribute("hidden", !options.open);
    }
    if (!options.open) document.querySelector("dialog.invite")?.close();
  });
  session.on("blocked", (fault) => {
    page.querySelector(".bar").classList.toggle("bar--blocked", Boolean(fault));
  });
  mute.addEventListener("click", () => setPreference("muted", !getPreference("muted")));
  watchPreferences(() => mute.setAttribute("aria-pressed", String(getPreference("muted"))));
}

/** They came to play with friends, so Invite is what they are looking for. */
function isHostAlone(/** @type {Session} */ { view, seat, spots }) {
  return Boolean(seat) && view.options.host === seat.player && view.seats.length === spots.length;
}

function onlookersOf(/** @type {View} */ { line, watching }) {
  // Translators: People who are waiting for a seat.
  if (line?.length) return ngettext("%(count)s in line", "%(count)s in line", line.length);
  // Translators: People who are watching the table.
  return watching ? ngettext("%(count)s watching", "%(count)s watching", watching) : "";
}
