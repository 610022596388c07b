/** For an entrant who is looking through a tournament's rounds: Play again takes them along. */

import { pageData } from "../js/dom.js";
import { Connection } from "../play/connection.js";
import { tournamentUrl } from "./board.js";

// The open socket is also what tells the room that they are still here, to be entered.
new Connection(`/ws/tournaments/${pageData("following")}/`, {
  message({ parts }) {
    const next = parts?.about?.next;
    if (next) location.assign(tournamentUrl(next));
  },
  state() {},
  blocked() {},
}).start();
