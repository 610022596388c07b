/** Why a request failed, in words. */

import { gettext } from "./language.js";

export const UNREACHABLE = gettext("The room could not be reached. Try again.");
export const OUT_OF_DATE = gettext("This page is out of date. Reload it, and try again.");

/** A host's routes give a reason as plain text, and the rest of the room as a page. */
export async function reasonFor(/** @type {Response} */ response) {
  const text = await response.text();
  if (response.headers.get("Content-Type")?.startsWith("text/plain")) return text;
  const reason = new DOMParser().parseFromString(text, "text/html").querySelector(".refused > p");
  return (
    reason?.textContent ?? gettext("That change was not saved. Reload the page and try again.")
  );
}
