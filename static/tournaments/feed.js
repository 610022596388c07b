/** A tournament as it stands: first from the page, then from its socket. */

import { pageData } from "../js/dom.js";
import { learnEmblems } from "../js/emblems.js";
import { gettext } from "../js/language.js";
import { Connection } from "../play/connection.js";
import { Board } from "./board.js";

const SPREAD_MS = 25; // for each entrant

export class Feed {
  /** The server sends only the parts that have changed. */
  parts = pageData("tournament");
  board = new Board(this.parts);
  /** Whether the latest change happened while this page watched, and was not only caught up with. */
  isNews = false;
  /** @type {((board: Board, before: Board) => void)[]} */
  #listeners = [];
  #connection;
  #isHeld = () => false;
  #isBehind = false;

  /**
   * @param {(trouble: string) => void} [tell] given what is wrong with the line, or ""
   * @param {{atATable?: boolean}} [options]
   */
  constructor(tell = () => {}, { atATable = false } = {}) {
    learnEmblems(this.parts.emblems);
    let blocked = "";
    this.#connection = new Connection(`/ws/tournaments/${this.board.slug}/`, {
      message: (message) => this.#receive(message),
      blocked: (fault) => {
        blocked = fault;
        tell(fault);
      },
      state: (state) => tell(blocked || (TROUBLES[state] ?? "")),
    });
    // At Start the tables' sockets go first. No standings can change until a round has been played.
    const justStarted = atATable && !this.board.hasResults;
    const wait = justStarted ? (1 + Math.random()) * this.board.standings.length * SPREAD_MS : 0;
    setTimeout(() => this.#connection.start(), wait);
  }

  /** The server's time. */
  now() {
    return this.#connection.now();
  }

  /** Calls `listener` now, and after each change. @param {(board: Board, before: Board) => void} listener */
  watch(listener) {
    this.#listeners.push(listener);
    listener(this.board, this.board);
  }

  /** Follows another tournament from now on. @param {string} slug */
  follow(slug) {
    this.#connection.moveTo(`/ws/tournaments/${slug}/`);
  }

  /**
   * Holds changes back while a felt on this page has yet to show a result that they would give away.
   * @param {() => boolean} isHeld
   * @returns {() => void} what to call whenever the felt has shown more
   */
  holdWhile(isHeld) {
    this.#isHeld = isHeld;
    return () => this.#catchUp();
  }

  #receive(/** @type {{type: string, parts?: object}} */ { type, parts }) {
    if (!parts) return;
    this.isNews = type === "frame" && (this.isNews || !this.#isBehind);
    if (parts.emblems) learnEmblems(parts.emblems);
    Object.assign(this.parts, parts);
    this.#isBehind = true;
    this.#catchUp();
  }

  #catchUp() {
    if (!this.#isBehind || this.#isHeld()) return;
    const before = this.board;
    this.board = new Board(this.parts);
    this.#isBehind = false;
    for (const listener of this.#listeners) listener(this.board, before);
  }
}

const TROUBLES = {
  reconnecting: gettext("Reconnecting…"),
  gone: gettext("This tournament no longer exists."),
};
