/** Chat before the start. It is that of a table with no seats, which the tournament keeps for it. */

import { parts, redraw, setText } from "../js/dom.js";
import { Connection } from "../play/connection.js";
import { Chat } from "../play/panels/chat.js";
import { MutedPlayers } from "../play/panels/muted.js";
import { markMuted, personRow } from "../play/panels/person-row.js";

/** @import {Feed} from "./feed.js" */

/** @type {(panel: HTMLElement, feed: Feed, player: number | null) => Chat} */
export function setUpWaitingChat(panel, feed, player) {
  const { chatProblem, speaking, muteSomeone, speakers } = parts(panel);
  /** @type {Connection} */
  let connection;
  /** @type {string | null} */
  let table = null;

  async function send(/** @type {object} */ command) {
    const answer = await connection.send(command);
    setText(chatProblem, answer.message ?? "");
    return answer;
  }
  const muted = new MutedPlayers();
  const chat = new Chat(panel, { send, player }, muted);

  function drawSpeakers() {
    const rows = chat.speakers.map((each) => ({ ...each, note: "", tools: ["mute"] }));
    muteSomeone.hidden = !rows.length;
    redraw(speakers, rows, () => rows.map(personRow));
    markMuted(speakers, muted);
  }
  chat.addEventListener("change", drawSpeakers);
  speakers.addEventListener("click", (/** @type {Event} */ { target }) => {
    const button = /** @type {Element} */ (target).closest("button");
    if (button) muted.toggle(Number(button.value));
  });

  feed.watch((board) => {
    if (speaking) speaking.hidden = board.hasRemoved(player);
    if (board.about.waiting_room === table) return;
    table = board.about.waiting_room;
    panel.hidden = !table;
    if (connection) connection.stop();
    if (!table) return;
    // The page already says when the line is down.
    connection = new Connection(`/ws/tables/${table}/`, {
      message: (message) => message.view && chat.receive(message),
      state() {},
      blocked() {},
    });
    connection.start();
  });
  return chat;
}
