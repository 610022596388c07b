/** Copying and sharing the table's link. */

import { parts, setText } from "../../js/dom.js";
import { keepInvitationCurrent } from "../../js/invitation.js";
import { gettext } from "../../js/language.js";
import { sleep } from "../../js/sleep.js";

// Browsers share only soon after a tap, so the room's answer cannot be awaited for long.
const LONGEST_CHECK_MS = 800;

/** @param {HTMLDialogElement} dialog */
export function setUpInvite(dialog) {
  const { link, copy, share, copied } = parts(dialog);
  const check = keepInvitationCurrent(dialog, [copy, share]);
  link.addEventListener("focus", () => link.select());
  function copyLink() {
    link.select();
    // navigator.clipboard does not exist over plain HTTP, and this works everywhere.
    const done = document.execCommand("copy");
    setText(
      copied,
      done ? gettext("Link copied.") : gettext("The link is selected: copy it from the box."),
    );
    if (done) copy.focus();
  }
  copy.addEventListener("click", async () => {
    // Some browsers copy only during the tap itself, so copy first and again if the link was old.
    copyLink();
    const first = link.value;
    await check();
    if (link.value !== first) copyLink();
  });
  dialog.addEventListener("close", () => setText(copied, ""));
  share.hidden = !navigator.share;
  share.addEventListener("click", async () => {
    await Promise.race([check(), sleep(LONGEST_CHECK_MS)]);
    // Sharing rejects when the player thinks better of it, which is no fault.
    navigator.share({ url: link.value }).catch(() => {});
  });
}
