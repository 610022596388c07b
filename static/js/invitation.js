/** Keeps an invitation's link and QR code current: a new passcode for the room changes both. */

// A QR code may be scanned at any moment. A link to the big screen is in view on many more pages.
const CODE_RECHECK_MS = 2000;
const SCREEN_LINK_RECHECK_MS = 30_000;

/**
 * Asks the room when the invitation comes into view, and now and then while it stays there.
 * @param {HTMLElement} root holds the QR codes, and any box with the link
 * @param {HTMLButtonElement[]} [buttons] they pass the link on, so they wait for the first answer
 * @returns {() => Promise<void>} asks now
 */
export function keepInvitationCurrent(root, buttons = []) {
  const codes = [...root.querySelectorAll("img")].filter(({ src }) => src.includes("/qr.svg"));
  const box = /** @type {HTMLInputElement | null} */ (root.querySelector("[data-part=link]"));
  // The link to a tournament's big screen takes a TV past the passcode too.
  const screenLinks = [...document.querySelectorAll("a")].filter(({ pathname }) =>
    pathname.endsWith("/screen/"),
  );
  // Read each time, because a rematch points the same page at another tournament.
  const address = () => codes[0].src.split("?")[0];
  const inView = new Set();

  async function check() {
    if (!inView.size || document.hidden) return;
    const asked = address();
    const response = await fetch(asked, { method: "HEAD" }).catch(() => null);
    const link = response?.headers.get("Invite-Link");
    if (!link || link === box?.value || asked !== address()) return;
    const { search } = new URL(link);
    box?.setAttribute("value", link);
    // The browser fetches an image again only when its address changes.
    for (const code of codes) code.src = asked + search;
    for (const screenLink of screenLinks) screenLink.search = search;
  }

  const observer = new IntersectionObserver(async (entries) => {
    for (const { target, isIntersecting } of entries) {
      if (isIntersecting) inView.add(target);
      else inView.delete(target);
    }
    for (const button of buttons) button.disabled = true;
    await check();
    for (const button of buttons) button.disabled = false;
  });
  for (const each of [root, ...screenLinks]) observer.observe(each);
  addEventListener("focus", check);
  // A link is pointed at, touched or focused a moment before it is copied.
  for (const screenLink of screenLinks) {
    screenLink.addEventListener("pointerenter", check);
    screenLink.addEventListener("focus", check);
  }
  setInterval(check, SCREEN_LINK_RECHECK_MS);
  // Each question waits for the last answer, so a busy room is asked less often.
  (async function recheckCode() {
    if (inView.has(root)) await check();
    setTimeout(recheckCode, CODE_RECHECK_MS);
  })();
  return check;
}
