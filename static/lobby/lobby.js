// Keeps the lobby's cards current. The server draws them; this puts them in place.

const LONGEST_SILENCE = 30_000;
const LONGEST_RETRY = 10_000;

const list = document.getElementById("open-tables");
const status = document.getElementById("lobby-status");

/** @type {WebSocket | null} */
let socket = null;
let timer = 0;
let failures = 0;

/**
 * Change only what differs, so that focus and a screen reader's place are kept.
 * @param {ChildNode} shown
 * @param {ChildNode} wanted
 */
function patch(shown, wanted) {
  if (shown.isEqualNode(wanted)) return;
  const sameShell = shown.cloneNode().isEqualNode(wanted.cloneNode());
  if (sameShell && shown.childNodes.length === wanted.childNodes.length) {
    const children = [...shown.childNodes];
    for (const [i, child] of [...wanted.childNodes].entries()) patch(children[i], child);
  } else {
    shown.replaceWith(wanted);
  }
}

/** @param {{slug: string, html: string}[]} tables always in the same order */
function show(tables) {
  const slugs = new Set(tables.map((table) => table.slug));
  for (const card of [...list.children]) {
    if (!slugs.has(card.dataset.slug)) card.remove();
  }
  const template = document.createElement("template");
  for (const [place, { slug, html }] of tables.entries()) {
    template.innerHTML = html;
    const shown = list.children[place] ?? null;
    if (shown?.dataset.slug === slug) patch(shown, template.content.firstChild);
    else list.insertBefore(template.content.firstChild, shown);
  }
  while (list.children.length > tables.length) list.lastElementChild.remove();
  document.getElementById("no-tables").hidden = tables.length > 0;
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
  socket.close();
  socket = null;
}

function retry() {
  hangUp();
  failures += 1;
  if (failures > 1) status.textContent = "Reconnecting. The seats shown may be out of date.";
  wait(connect, Math.min(250 * 2 ** failures, LONGEST_RETRY) * (0.5 + Math.random() / 2));
}

/** A hidden tab does not watch, so it costs the room nothing. */
function connect() {
  hangUp();
  if (document.hidden) return;
  socket = new WebSocket(`${location.origin.replace("http", "ws")}/ws/lobby/`);
  socket.onclose = retry;
  socket.onmessage = ({ data }) => {
    wait(retry, LONGEST_SILENCE);
    const message = JSON.parse(data);
    if (message.type !== "lobby") return;
    failures = 0;
    status.textContent = "";
    show(message.tables);
  };
  wait(retry, LONGEST_SILENCE);
}

document.addEventListener("visibilitychange", connect);
window.addEventListener("online", connect);
connect();

// A double click must not make two tables, nor a slip of the thumb close one.
let submittedAt = Number.NEGATIVE_INFINITY;
document.getElementById("card-form").addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm;
  if (event.timeStamp - submittedAt < 2000 || (question && !confirm(question)))
    event.preventDefault();
  else submittedAt = event.timeStamp;
});
