// Asks again for a script, style sheet or picture that fails to load, and then says what is wrong.
// Its bundle is written into each page. Its words are in parts/retry_files.html.
{
  const QUICK_WAITS_MS = [300, 1000, 2500];
  const LATER_WAIT_MS = 10000;
  const SLOW_MS = 20000;

  /** @type {Element | undefined} */
  let warning;
  /** The paths that the warning is about. @type {Set<string>} */
  const missing = new Set();

  /** @type {(path: string, reason: string, status?: number) => void} */
  const warn = (path, reason, status) => {
    missing.add(path);
    if (warning || !document.body) return;
    const template = /** @type {HTMLTemplateElement} */ (document.getElementById("file-warning"));
    warning = document.importNode(template.content.children[0], true);
    warning.querySelector(`[data-reason=${reason}]`)?.removeAttribute("hidden");
    warning.querySelector("[data-file]")?.append(path.split("/").pop() ?? "");
    warning.querySelector("[data-status]")?.append(String(status ?? ""));
    warning.querySelector("button")?.addEventListener("click", () => location.reload());
    document.body.prepend(warning);
  };

  const noteArrival = (/** @type {string} */ path) => {
    missing.delete(path);
    if (missing.size) return;
    warning?.remove();
    warning = undefined;
  };

  /** An element's error event gives no cause, so this asks for the file to learn it. */
  const explain = (/** @type {URL} */ { pathname }) =>
    fetch(pathname, { cache: "no-store", signal: AbortSignal.timeout(LATER_WAIT_MS) }).then(
      ({ status }) => warn(pathname, status === 429 ? "busy" : "refused", status),
      () => warn(pathname, "unreachable"),
    );

  /** @type {(failed: Element, attribute: string, url: URL) => void} */
  const loadAgain = (failed, attribute, url) => {
    let element = failed;
    if (failed instanceof HTMLScriptElement) {
      // A script element loads only once, and so does a clone of it.
      element = Object.assign(document.createElement("script"), { type: failed.type });
      failed.replaceWith(element);
    }
    element.addEventListener("load", () => noteArrival(url.pathname), { once: true });
    element.setAttribute(attribute, url.href);
  };

  const onError = async (/** @type {Event} */ { target }) => {
    if (!(target instanceof Element)) return;
    const attribute = target.hasAttribute("src") ? "src" : "href";
    const address = target.getAttribute(attribute);
    if (!address) return;
    const url = new URL(address, location.href);
    const tries = Number(url.searchParams.get("retry"));
    // The page works without a picture, so one gets only the quick tries and no warning.
    const isPicture = !target.matches("script, link[rel=stylesheet]");
    if (isPicture && tries === QUICK_WAITS_MS.length) return;
    if (tries === QUICK_WAITS_MS.length) await explain(url);
    // A browser remembers that a module's address failed, so each try has a new one.
    url.searchParams.set("retry", String(tries + 1));
    setTimeout(() => {
      // The page may have given it a new address meanwhile, as it does an invitation's QR code.
      if (target.getAttribute(attribute) === address) loadAgain(target, attribute, url);
    }, QUICK_WAITS_MS[tries] || LATER_WAIT_MS);
  };
  document.addEventListener("error", onError, true);

  // A script that hangs fires no error, but holds back this event.
  const timer = setTimeout(warn, SLOW_MS, location.pathname, "slow");
  document.addEventListener("DOMContentLoaded", () => {
    clearTimeout(timer);
    noteArrival(location.pathname);
  });
}
