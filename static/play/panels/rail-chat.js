/** The chat at a table: it is in the rail, and each message also rises from its speaker's seat. */

import { parts, setText } from "../../js/dom.js";
import { icon } from "../../js/icons.js";
import { gettext } from "../../js/language.js";
import { play } from "../../js/sound.js";
import { Chat, reactionIcon } from "./chat.js";

/** @import {Session} from "../session.js" */
/** @import {MutedPlayers} from "./muted.js" */
/** @import {Rail} from "./rail.js" */

/** @type {(page: HTMLElement, session: Session, neighbours: {muted: MutedPlayers, rail: Rail}) => Chat} */
export function setUpRailChat(page, session, { muted, rail }) {
  const part = parts(page);
  const chat = new Chat(page, session, muted, ({ player, reaction, text }) => {
    session.felt.float(player, reaction ? reactionIcon(text) : icon("chat"));
    if (player === session.player || reaction) return;
    rail.noteMessage();
    play("message");
  });
  part.reactions?.addEventListener("click", (/** @type {Event} */ { target }) => {
    if (target !== part.reactions) rail.uncoverFelt();
  });
  session.on("message", (/** @type {any} */ message) => {
    if (!message.view) return;
    const isOn = message.view.options.chat;
    part.chat.hidden = !isOn;
    part.rail.classList.toggle("rail--no-chat", !isOn);
    setText(part.railLabel, isOn ? gettext("Chat") : gettext("Rounds"));
    chat.receive(message);
  });
  return chat;
}
