// Keeps the lobby's cards, notices and balance current. The server draws them; this puts them in place.

import { element, pageData } from "../js/dom.js";
import { gettext } from "../js/language.js";
import { showLocalTimes } from "../js/local-times.js";
import { openSocket } from "../js/open-socket.js";
import { SocketCheck } from "../js/socket-check.js";
import { update, updateById } from "./lists.js";
import "./start.js";

/** @typedef {{slug: string, version: string, html: string}} Card */

const LONGEST_SILENCE = 30_000;
const OPEN_TIMEOUT = 8000;
const LONGEST_RETRY = 10_000;
const SIGNED_OUT = 4401;
// More would make the socket's address too long for some proxies. The rest are just sent again.
const MOST_VERSIONS = 500;

const privateSection = document.getElementById("private-section");
const status = document.getElementById("lobby-status");

const blocked = element("p", "flash flash--error");
blocked.setAttribute("role", "alert");
const check = new SocketCheck((fault) => {
  blocked.textContent = fault;
  if (fault) document.getElementById("content").prepend(blocked);
  else blocked.remove();
});

/** Of the open tables' cards, by slug. @type {Map<string, string>} */
let versions = new Map(pageData("card-versions"));
/** @type {WebSocket | null} */
let socket = null;
let timer = 0;
let failures = 0;

/**
 * @param {{type: string, tables: Card[], order?: string[], notices: {html: string}[],
 *   html: string}} message
 */
function show({ type, tables, order = [...versions.keys()], notices, html }) {
  if (type === "changes") {
    failures = 0;
    status.textContent = "";
    update(document.getElementById("open-tables"), tables, order);
    for (const { slug, version } of tables) versions.set(slug, version);
    versions = new Map(order.map((slug) => [slug, versions.get(slug)]));
    document.getElementById("no-tables").hidden = order.length > 0;
  } else if (type === "tournaments") {
    updateById(html);
  } else if (type === "own") {
    updateById(html);
    showLocalTimes(document);
    update(document.getElementById("notices"), notices);
    update(document.getElementById("private-tables"), tables);
    privateSection.hidden = tables.length === 0;
  }
}

/** @type {(then: () => void, delay: number) => void} */
function wait(then, delay) {
  clearTimeout(timer);
  timer = setTimeout(then, delay);
}

function hangUp() {
  clearTimeout(timer);
  if (!socket) return;
  socket.onmessage = socket.onclose = null;
  check.close(socket);
  socket = null;
}

function retry() {
  hangUp();
  failures += 1;
  if (failures > 1) {
    status.textContent = gettext("Reconnecting. The seats shown may be out of date.");
  }
  wait(connect, Math.min(250 * 2 ** failures, LONGEST_RETRY) * (0.5 + Math.random() / 2));
}

/** A hidden tab does not watch, so it costs the room nothing. */
function connect() {
  hangUp();
  if (document.hidden) return;
  const shown = [...versions.values()].slice(0, MOST_VERSIONS).join(".");
  socket = openSocket("/ws/lobby/", [`changes=${shown}`, privateSection ? "own" : "tournaments"]);
  check.watch(socket);
  // The new page says why they were signed out.
  socket.onclose = ({ code }) => (code === SIGNED_OUT ? location.reload() : retry());
  socket.onmessage = ({ data }) => {
    wait(retry, LONGEST_SILENCE);
    show(JSON.parse(data));
  };
  socket.onopen = () => wait(retry, LONGEST_SILENCE);
  wait(retry, OPEN_TIMEOUT);
}

document.addEventListener("visibilitychange", connect);
window.addEventListener("online", connect);
connect();

document.getElementById("card-form").addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});
