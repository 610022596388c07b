/** For a page that answers a form and holds its password: Back must not bring either back. */

// The history would keep the form with this page, and offer to send it again.
history.replaceState(null, "", location.href);

// Some browsers keep a whole page in memory, even one that says not to store it.
addEventListener("pagehide", () => document.body.replaceChildren());
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
