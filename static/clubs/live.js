/** Keeps a club's or a night's page current, and takes a member to a night that starts. */

import { setText } from "../js/dom.js";
import { gettext } from "../js/language.js";
import { showLocalTimes } from "../js/local-times.js";
import { sleep } from "../js/sleep.js";
import { updateById } from "../lobby/lists.js";
import { Connection } from "../play/connection.js";
import { setUpInvite } from "../play/panels/invite.js";

const REST_MS = 500; // so that a burst of changes, such as a party joining, makes few fetches
const RESTS_PER_WAIT = 2; // so that many open pages fetch less often as the room slows
const RETRY_MS = 2000;
const TIMEOUT_MS = 25_000;
const SHUT_OUT = [403, 404];

/** @param {HTMLElement} page */
function follow(page) {
  const trouble = /** @type {HTMLElement} */ (document.getElementById("club-trouble"));
  let { night } = page.dataset;
  /** The revision that the socket last gave. */
  let latest = page.dataset.revision;
  /** The one that it had given when the page was last fetched. */
  let fetched = latest;
  let isFetching = false;
  let isLeaving = false;
  // Reloading would cancel a form that is on its way, such as the one that caused the change.
  page.addEventListener("submit", async () => {
    isLeaving = true;
    await sleep(TIMEOUT_MS); // they have stopped it, or come back
    isLeaving = false;
    catchUp();
  });

  async function catchUp() {
    if (isFetching) return;
    isFetching = true;
    // A hidden page waits, so that it costs the room nothing and enters nobody who is not looking.
    while (fetched !== latest && !isLeaving && !document.hidden) {
      const [asked, began] = [latest, performance.now()];
      try {
        await refresh();
        fetched = asked;
        await sleep(Math.max(REST_MS, RESTS_PER_WAIT * (performance.now() - began)));
      } catch {
        await sleep(RETRY_MS);
      }
    }
    isFetching = false;
  }

  async function refresh() {
    const response = await fetch(location.pathname, { signal: AbortSignal.timeout(TIMEOUT_MS) });
    const html = await response.text();
    if (isLeaving) return;
    if (response.redirected || SHUT_OUT.includes(response.status)) return location.reload();
    const fresh = new DOMParser().parseFromString(html, "text/html").getElementById("club");
    if (!fresh) throw new Error(`The room answered ${response.status}.`);
    if (fresh.dataset.member !== page.dataset.member) return location.reload();
    showLocalTimes(fresh);
    const parts = [...fresh.querySelectorAll("[data-live]")];
    updateById(parts.map((part) => part.outerHTML).join(""));
    const hasStarted = fresh.dataset.night && fresh.dataset.night !== night;
    night = fresh.dataset.night;
    const wayIn = /** @type {HTMLFormElement | null} */ (page.querySelector("form[data-go]"));
    if (hasStarted) wayIn?.requestSubmit();
  }

  let blocked = "";
  new Connection(page.dataset.socket ?? "", {
    message({ parts }) {
      latest = parts?.revision ?? latest;
      catchUp();
    },
    blocked(fault) {
      blocked = fault;
      setText(trouble, fault);
    },
    state(state) {
      if (state === "gone" || state === "shut_out") location.reload();
      setText(trouble, blocked || (state === "reconnecting" ? gettext("Reconnecting…") : ""));
    },
  }).start();
  document.addEventListener("visibilitychange", catchUp);
}

const page = document.getElementById("club");
const invitation = /** @type {HTMLDialogElement | null} */ (document.getElementById("club-invite"));
if (page) follow(page);
if (invitation) setUpInvite(invitation);
