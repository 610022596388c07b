/** Draws the page afresh when the room no longer takes its visitor for who it was drawn for. */

import { gettext } from "../js/language.js";
import { keep } from "./notices.js";
import { visitorAtLoad } from "./visitor.js";

/** @import {Session} from "./session.js" */

const MISTAKEN = gettext(
  "The table cannot tell who you are. Check that cookies are allowed, and reload.",
);

/** @param {Session} session */
export function reloadWhenOutdated(session) {
  // The history entry outlasts a reload, so one that did not help is not tried again.
  let tried = Boolean(history.state?.reloaded);
  function reload(/** @type {string} */ otherwise) {
    if (tried) return keep(otherwise);
    history.replaceState({ reloaded: true }, "");
    location.reload();
  }
  // A name that is on its way changes the cookie, and a reload would lose the seat it asks for.
  let isJoining = false;
  document.querySelector("form.join")?.addEventListener("submit", () => {
    isJoining = true;
  });
  addEventListener("pageshow", ({ persisted }) => {
    if (persisted) isJoining = false;
  });
  session.on("message", ({ type }) => {
    if (type !== "snapshot" || isJoining) return;
    if (session.player !== visitorAtLoad.player) return reload(MISTAKEN);
    tried = false;
    history.replaceState(null, "");
  });
  session.on(
    "state",
    (state) => state === "shut_out" && reload(gettext("You cannot join this table.")),
  );
}
