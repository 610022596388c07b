/** Copying and sharing the table's link. */

import { parts, setText } from "../../js/dom.js";
import { keepInvitationCurrent } from "../../js/invitation.js";

/** @param {HTMLDialogElement} dialog */
export function setUpInvite(dialog) {
  const { link, copy, share, copied } = parts(dialog);
  keepInvitationCurrent(dialog, [copy, share]);
  link.addEventListener("focus", () => link.select());
  copy.addEventListener("click", () => {
    link.select();
    // navigator.clipboard does not exist over plain HTTP, and this works everywhere.
    const done = document.execCommand("copy");
    setText(copied, done ? "Link copied." : "The link is selected: copy it from the box.");
    if (done) copy.focus();
  });
  dialog.addEventListener("close", () => setText(copied, ""));
  share.hidden = !navigator.share;
  // Sharing rejects when the player thinks better of it, which is no fault.
  share.addEventListener("click", () => navigator.share({ url: link.value }).catch(() => {}));
}
