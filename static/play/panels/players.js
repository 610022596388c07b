/**
 * The list of players, for muting, with what each is up or down where the table keeps stacks.
 * A private table's host sees everyone who has been there.
 */

import { parts, redraw, setText } from "../../js/dom.js";
import { gettext, ngettext } from "../../js/language.js";
import { nameIn, numberOf } from "../names.js";
import { backerOf, stakeBehind } from "../stakes.js";
import { stakeWords } from "../words.js";
import { markMuted, personRow } from "./person-row.js";

/** @import {Session} from "../session.js" */
/** @import {Chat} from "./chat.js" */
/** @import {HostTools} from "./host.js" */
/** @import {MutedPlayers} from "./muted.js" */
/** @import {Row} from "./person-row.js" */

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
    const ranked = scores().sort((a, b) => b.net - a.net);
    const known = [
      ...ranked,
      ...seated,
      ...(session.view.line ?? []),
      ...session.view.backers,
      ...members,
      ...chat.lines,
    ];
    return known.filter(
      ({ player }, index) => known.findIndex((each) => each.player === player) === index,
    );
  }

  /** Those who have only bet behind are not among the view's players. */
  function scores() {
    const { players = [], backers } = session.view;
    const others = backers.filter(
      ({ player, purse }) => purse && !players.some((each) => each.player === player),
    );
    return [...players, ...others.map(({ player, name, purse }) => ({ player, name, ...purse }))];
  }

  const scoreOf = (/** @type {number} */ player) =>
    session.view.players?.find((each) => each.player === player) ??
    session.view.backers.find((each) => each.player === player)?.purse;

  function draw() {
    if (!session.view) return;
    setText(playersLabel, host?.isMine ? gettext("Players and host tools") : gettext("Players"));
    // With a crowd betting behind, the list is too long to keep up while nobody looks.
    if (!dialog.open) return;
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
    markMuted(people, muted);
  }

  /** @type {(person: {player: number, name: string}, all: any[]) => Row} */
  function rowOf({ player, name }, all) {
    const { net, refills } = scoreOf(player) ?? {};
    const row = { player, name, net, number: numberOf({ player, name }, all) };
    const refilled = refills ? ngettext("%(count)s refill", "%(count)s refills", refills) : "";
    if (host?.hasRemoved(player)) return { ...row, note: refilled, tools: ["letBack"] };
    const seat = session.view.seats.find((each) => each.player === player && !each.spot_of);
    const waiter = session.view.line?.find((each) => each.player === player);
    const isHost = player === session.view.options.host;
    const backer = backerOf(session.view, player);
    const stake = backer && stakeBehind(backer, session.view);
    const note = [
      player === session.player && gettext("You"),
      isHost && gettext("Host"),
      (waiter || !stake) && placeOf(seat, waiter),
      stake && stakeWords(stake, session.view),
      refilled,
    ];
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
  new MutationObserver(draw).observe(dialog, { attributeFilter: ["open"] });
  muted.addEventListener("change", draw);
  session.on("change", draw);
  return {
    addTools(/** @type {HostTools} */ tools) {
      host = tools;
    },
  };
}

/** @type {(seat?: {seat: number, away: boolean}, waiter?: {away?: boolean}) => string} */
function placeOf(seat, waiter) {
  // Translators: "away" means that their page is not connected.
  if (seat?.away) return gettext("Seat %(seat)s, away", { seat: seat.seat });
  if (seat) return gettext("Seat %(seat)s", { seat: seat.seat });
  // Translators: Waiting for a seat.
  if (waiter) return waiter.away ? gettext("In line, away") : gettext("In line");
  return gettext("No seat");
}
