/** The socket to one table. It comes back by itself, and every command gets one answer. */

import { learnEmblems } from "../js/emblems.js";
import { openSocket } from "../js/open-socket.js";
import { SocketCheck } from "../js/socket-check.js";

const RETRY_WAITS_MS = [200, 500, 1000, 2000, 3000];
const RESEND_WAIT_MS = 1000;
// A live server speaks at least every 10 seconds, and answers a ping at once.
const LONGEST_SILENCE_MS = 13_000;
const PING_TIMEOUT_MS = 2500;
const OPEN_TIMEOUT_MS = 8000;
// Waking fires several events at once, and they should make one attempt between them.
const WAKE_GAP_MS = 300;
const CLOCK_STEP_MS = 2000;
// Some Safaris break compressed sockets. After this many in a row break early, ask for a plain one.
const MOST_EARLY_BREAKS = 3;
const EARLY_MS = 30_000;

const FIRST_ROOM_CODE = 4000;
const SIGNED_OUT = 4401;
const SHUT_OUT = 4403;
const NO_SUCH_TABLE = 4404;
const OVER_LIMIT = 4429;

/**
 * @typedef {"connecting" | "live" | "paused" | "reconnecting" | "shut_out" | "gone"} ConnectionState
 * @typedef {{type: "ack" | "error", code?: string, message?: string}} Answer
 */

export function randomHex(bytes = 16) {
  const random = crypto.getRandomValues(new Uint8Array(bytes));
  return [...random].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

export class Connection {
  /** @type {ConnectionState} */
  state = "connecting";
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Map<string, {text: string, resolve: (answer: Answer) => void}>} */
  #unanswered = new Map();
  #version = 0;
  #failures = 0;
  #triedAt = 0;
  #timer = 0;
  /** @type {number[]} the server's time less the page's, from the latest messages */
  #offsets = [];
  #lastNow = 0;
  #earlyBreaks = 0;
  #check = new SocketCheck((fault) => this.#listener.blocked(fault));
  #path;
  #listener;

  /**
   * @param {string} path
   * @param {object} listener
   * @param {(message: any) => void} listener.message
   * @param {(state: ConnectionState) => void} listener.state
   * @param {(fault: string) => void} listener.blocked
   */
  constructor(path, listener) {
    this.#path = path;
    this.#listener = listener;
  }

  start() {
    const wake = () => document.hidden || this.#wake();
    document.addEventListener("visibilitychange", wake);
    for (const type of ["online", "offline", "pageshow", "focus"]) addEventListener(type, wake);
    this.#open();
  }

  /** Hangs up for good. */
  stop() {
    this.#drop();
    clearTimeout(this.#timer);
    this.#become("gone");
  }

  /** Leaves this socket for one at another address. @param {string} path */
  moveTo(path) {
    this.#path = path;
    this.#become("connecting");
    this.#open();
  }

  /** The server's time. Delay only makes it look earlier, so the latest estimate is the best. */
  now() {
    return this.#offsets.length ? performance.now() + Math.max(...this.#offsets) : Date.now();
  }

  /**
   * Sends a command now, or as soon as there is a socket, and again until it is answered.
   * @param {object} command
   * @returns {Promise<Answer>}
   */
  send(command) {
    const id = randomHex(8);
    const text = JSON.stringify({ ...command, id });
    return new Promise((resolve) => {
      this.#unanswered.set(id, { text, resolve });
      this.#write(text);
      // A socket that died quietly is found out by the first command that it swallows.
      setTimeout(() => this.#unanswered.has(id) && this.#wake(), PING_TIMEOUT_MS);
    });
  }

  get #hasSnapshot() {
    return this.state === "live" || this.state === "paused";
  }

  #write(/** @type {string} */ text) {
    if (this.#hasSnapshot && this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(text);
  }

  #open() {
    this.#drop();
    const plain = this.#earlyBreaks >= MOST_EARLY_BREAKS;
    const socket = openSocket(this.#path, plain ? ["plain"] : []);
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = ({ code }) => {
      if (socket.extensions) this.#countBreak(code);
      this.#lost(code);
    };
    this.#check.watch(socket);
    this.#socket = socket;
    this.#triedAt = performance.now();
    this.#after(OPEN_TIMEOUT_MS, () => this.#lost());
  }

  #countBreak(/** @type {number} */ code) {
    const early = code < FIRST_ROOM_CODE && performance.now() - this.#triedAt < EARLY_MS;
    this.#earlyBreaks = early ? this.#earlyBreaks + 1 : 0;
  }

  #drop() {
    if (!this.#socket) return;
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#check.close(this.#socket);
    this.#socket = null;
  }

  #wake() {
    if (this.#hasSnapshot) this.#ping();
    else if (this.state === "reconnecting" && performance.now() > this.#triedAt + WAKE_GAP_MS)
      this.#open();
  }

  #ping() {
    this.#write('{"type":"ping"}');
    this.#after(PING_TIMEOUT_MS, () => this.#lost());
  }

  #lost(code = 0) {
    this.#drop();
    clearTimeout(this.#timer);
    if (code === SIGNED_OUT) return location.reload();
    if (code === SHUT_OUT) return this.#become("shut_out");
    if (code === NO_SUCH_TABLE) return this.#become("gone");
    this.#become("reconnecting");
    const wait = (code !== OVER_LIMIT && RETRY_WAITS_MS[this.#failures++]) || RETRY_WAITS_MS.at(-1);
    // The jitter keeps a whole room from returning in the same instant.
    this.#after(wait * (1 - Math.random() / 4), () => this.#open());
  }

  #receive(/** @type {any} */ message) {
    // Only a new snapshot brings back the chat and the notices that a lost frame held.
    if (this.#showsAGap(message)) return this.#lost();
    if (message.type === "snapshot") this.#version = message.version;
    if (message.type === "frame") this.#version = Math.max(this.#version, message.version);
    this.#after(LONGEST_SILENCE_MS, () => this.#ping());
    if (message.now) this.#noteTime(message);
    const socket = this.#socket;
    if (message.emblems) learnEmblems(message.emblems);
    this.#listener.message(message);
    if (socket !== this.#socket) return; // the listener has moved this connection
    switch (message.type) {
      case "snapshot":
        this.#failures = 0;
        this.#become("live");
        for (const { text } of this.#unanswered.values()) this.#write(text);
        break;
      case "frame":
      case "heartbeat":
        if (this.#hasSnapshot) this.#become(message.paused ? "paused" : "live");
        break;
      case "ack":
      case "error":
        this.#answer(message);
    }
  }

  #noteTime(/** @type {{type: string, now: number}} */ { type, now }) {
    const clockSetBack = now < this.#lastNow - CLOCK_STEP_MS;
    if (type === "snapshot" || clockSetBack) this.#offsets = [];
    this.#offsets = [...this.#offsets.slice(-7), now - performance.now()];
    this.#lastNow = now;
  }

  #showsAGap(/** @type {any} */ { type, version, since }) {
    if (!this.#hasSnapshot || version <= this.#version) return false;
    return type === "heartbeat" || (type === "frame" && since !== this.#version);
  }

  #answer(/** @type {Answer & {id: string}} */ answer) {
    const command = this.#unanswered.get(answer.id);
    if (!command) return;
    if (answer.code === "unavailable") {
      this.#become("paused");
      setTimeout(
        () => this.#unanswered.has(answer.id) && this.#write(command.text),
        RESEND_WAIT_MS,
      );
      return;
    }
    if (answer.type === "ack") this.#become("live");
    this.#unanswered.delete(answer.id);
    command.resolve(answer);
  }

  #become(/** @type {ConnectionState} */ state) {
    if (state === this.state) return;
    this.state = state;
    this.#listener.state(state);
  }

  /** There is one timer: whatever the connection is waiting for now. */
  #after(/** @type {number} */ wait, /** @type {() => void} */ then) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(then, wait);
  }
}
