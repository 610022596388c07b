/**
 * The list of players, for muting, with what each is up or down where the table keeps stacks.
 * A private table's host sees everyone who has been there.
 */

import { formatChips } from "../../js/chips.js";
import { element, parts, redraw, setText } from "../../js/dom.js";
import { nameIn, nameParts, numberOf } from "../names.js";

/** @import {Session} from "../session.js" */
/** @import {Chat} from "./chat.js" */
/** @import {HostTools} from "./host.js" */
/** @import {MutedPlayers} from "./muted.js" */

/**
 * @typedef {{player: number, name: string, number: string, note: string, tools: string[],
 *   net?: number}} Row
 */

const LABELS = { mute: "Mute", handOver: "Make host", remove: "Remove", letBack: "Let back" };

/**
 * @param {HTMLDialogElement} dialog
 * @param {Session} session
 * @param {{muted: MutedPlayers, chat: Chat}} neighbours
 */
export function setUpPlayers(dialog, session, { muted, chat }) {
  /** @type {HostTools | undefined} */
  let host;
  const { people, removed, removedSection, playersLabel } = parts(document);

  function everyone() {
    const seated = session.view.seats.filter((seat) => !seat.bot);
    const members = host?.members ?? [];
    const ranked = [...(session.view.players ?? [])].sort((a, b) => b.net - a.net);
    const known = [...ranked, ...seated, ...(session.view.line ?? []), ...members, ...chat.lines];
    return known.filter(
      ({ player }, index) => known.findIndex((each) => each.player === player) === index,
    );
  }

  const scoreOf = (/** @type {number} */ player) =>
    session.view.players?.find((each) => each.player === player);

  function draw() {
    if (!session.view) return;
    setText(playersLabel, host?.isMine ? "Players and host tools" : "Players");
    const all = everyone();
    const rows = all
      .filter(({ player }) => player !== session.player || scoreOf(player))
      .map((person) => rowOf(person, all));
    const barred = rows.filter(({ player }) => host?.hasRemoved(player));
    const welcome = rows.filter((row) => !barred.includes(row));
    const hadFocus = dialog.contains(document.activeElement);
    redraw(people, welcome, () => welcome.map(personRow));
    redraw(removed, barred, () => barred.map(personRow));
    removedSection.hidden = !barred.length;
    if (hadFocus && !dialog.contains(document.activeElement))
      dialog.querySelector("button").focus();
    for (const button of people.querySelectorAll("[name=mute]")) {
      button.setAttribute("aria-pressed", String(muted.has(Number(button.value))));
    }
  }

  /** @type {(person: {player: number, name: string}, all: any[]) => Row} */
  function rowOf({ player, name }, all) {
    const { net, refills } = scoreOf(player) ?? {};
    const row = { player, name, net, number: numberOf({ player, name }, all) };
    const refilled = refills ? `${refills} ${refills === 1 ? "refill" : "refills"}` : "";
    if (host?.hasRemoved(player)) return { ...row, note: refilled, tools: ["letBack"] };
    const seat = session.view.seats.find((each) => each.player === player);
    const waiter = session.view.line?.find((each) => each.player === player);
    const where = seat ? `Seat ${seat.seat}` : waiter ? "In line" : "No seat";
    const place = (seat ?? waiter)?.away ? `${where}, away` : where;
    const isHost = player === session.view.options.host;
    const note = [player === session.player && "You", isHost && "Host", place, refilled];
    return { ...row, note: note.filter(Boolean).join(" · "), tools: toolsFor(player) };
  }

  function toolsFor(/** @type {number} */ player) {
    if (player === session.player) return [];
    // A guest who has signed out is no longer a member, though their score or chat stays.
    const isMember = host?.members.some((each) => each.player === player);
    return isMember ? ["mute", "handOver", "remove"] : ["mute"];
  }

  dialog.addEventListener("click", ({ target }) => {
    const button = target.closest(".person button");
    if (!button) return;
    const player = Number(button.value);
    if (button.name === "mute") return muted.toggle(player);
    const all = everyone();
    const person = all.find((each) => each.player === player);
    host[button.name](player, nameIn(person, all));
  });
  muted.addEventListener("change", draw);
  session.on("change", draw);
  return {
    addTools(/** @type {HostTools} */ tools) {
      host = tools;
    },
  };
}

function personRow(/** @type {Row} */ { player, name, number, note, tools, net }) {
  const buttons = tools.map((tool) => {
    const button = element("button", tool === "mute" ? "button toggle" : "button", LABELS[tool]);
    button.setAttribute("aria-label", `${LABELS[tool]} ${name}${number}`);
    return Object.assign(button, { type: "button", name: tool, value: player });
  });
  const who = element(
    "span",
    "person__who",
    element("b", "person__name", ...nameParts(name, number)),
    element("span", "person__note", note),
  );
  const score = net === undefined ? [] : [netElement(net)];
  const toolbar = element("span", "person__tools", ...buttons);
  toolbar.classList.toggle("person__tools--several", buttons.length > 1);
  return element("li", "person", who, toolbar, ...score);
}

function netElement(/** @type {number} */ net) {
  if (!net) return element("b", "person__net", "±0");
  const kind = net > 0 ? "won" : "lost";
  return element("b", `person__net ${kind}`, formatChips(net, { signed: true }));
}
