/** Keeps an invitation's link and QR code current: a new passcode for the room changes both. */

const RECHECK_MS = 30_000;

/**
 * Asks the room when the invitation comes into view, and now and then while it stays there.
 * @param {HTMLElement} root holds the QR codes, and any box with the link
 * @param {HTMLButtonElement[]} [buttons] they pass the link on, so they wait for the first answer
 */
export function keepInvitationCurrent(root, buttons = []) {
  const codes = [...root.querySelectorAll("img")].filter(({ src }) => src.endsWith("/qr.svg"));
  const box = /** @type {HTMLInputElement | null} */ (root.querySelector("[data-part=link]"));
  const address = codes[0].src;
  let inView = false;

  async function check() {
    if (!inView || document.hidden) return;
    const response = await fetch(address, { method: "HEAD" }).catch(() => null);
    const link = response?.headers.get("Invite-Link");
    if (!link || link === box?.value) return;
    if (box) box.value = link;
    // The browser fetches an image again only when its address changes.
    for (const code of codes) code.src = address + new URL(link).search;
  }

  new IntersectionObserver(async (entries) => {
    inView = entries[entries.length - 1].isIntersecting;
    for (const button of buttons) button.disabled = true;
    await check();
    for (const button of buttons) button.disabled = false;
  }).observe(root);
  addEventListener("focus", check);
  setInterval(check, RECHECK_MS);
}
