/** One line in a list of people, with the buttons that act on them. */

import { formatChips } from "../../js/chips.js";
import { element } from "../../js/dom.js";
import { emblemOf } from "../../js/emblems.js";
import { gettext } from "../../js/language.js";
import { nameParts } from "../names.js";

/** @import {MutedPlayers} from "./muted.js" */

/**
 * @typedef {{player: number, name: string, number: string, note: string, tools: string[],
 *   net?: number}} Row
 */

/** Each button's words, and its name for a screen reader.
 * @type {Record<string, [string, (name: string) => string]>} */
const LABELS = {
  // Translators: A verb: hide this person's chat.
  mute: [gettext("Mute"), (name) => gettext("Mute %(name)s", { name })],
  // Translators: Make this person the table's host.
  handOver: [gettext("Make host"), (name) => gettext("Make host %(name)s", { name })],
  // Translators: Send this person away from the table.
  remove: [gettext("Remove"), (name) => gettext("Remove %(name)s", { name })],
  // Translators: Allow a person who was removed to return.
  letBack: [gettext("Let back"), (name) => gettext("Let back %(name)s", { name })],
};

export function personRow(/** @type {Row} */ { player, name, number, note, tools, net }) {
  const buttons = tools.map((tool) => {
    const [words, labelFor] = LABELS[tool];
    const button = element("button", tool === "mute" ? "button toggle" : "button", words);
    button.setAttribute("aria-label", labelFor(name + number));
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
  return element("li", "person", emblemOf(player), who, toolbar, ...score);
}

function netElement(/** @type {number} */ net) {
  if (!net) return element("b", "person__net", "±0");
  const kind = net > 0 ? "won" : "lost";
  return element("b", `person__net ${kind}`, formatChips(net, { signed: true }));
}

/** @type {(list: HTMLElement, muted: MutedPlayers) => void} */
export function markMuted(list, muted) {
  for (const button of list.querySelectorAll("[name=mute]")) {
    button.setAttribute("aria-pressed", String(muted.has(Number(button.getAttribute("value")))));
  }
}
