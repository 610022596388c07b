/**
 * Finds out when pages get through to the room but its WebSocket does not.
 *
 * A server that is down or restarting fails sockets too. So a failure counts only if the room was
 * healthy both before the socket was tried and after it failed.
 */

import { gettext } from "./language.js";
import { mayBeHeldBack, noteOpening, noteRefusal } from "./socket-backoff.js";

const FAILURES_NEEDED = 2;
const HANG_MS = 5000;
// A socket that hangs may only be waiting its turn. While there is reason to think so, it is not
// counted until this long has passed.
const PATIENCE_WITH_HANGS_MS = 70_000;
const ANSWER_TIMEOUT_MS = 5000;
const EXPLAIN_TIMEOUT_MS = 2000;

const REFUSED = gettext(
  "Pages get through, but something on the way refuses the room’s WebSocket. Try another " +
    "network. If nobody can connect, whoever runs the room should have its proxy pass on /ws/.",
);

/** @param {string} path @returns {Promise<Response>} */
const ask = (path, timeout = ANSWER_TIMEOUT_MS) =>
  fetch(path, { cache: "no-store", signal: AbortSignal.timeout(timeout) });

/** The words are checked because a hotel's sign-in page answers 200 to anything. */
const isHealthy = () =>
  ask("/healthz")
    .then(async (response) => (await response.text()).trim() === "ok")
    .catch(() => false);

/** A whole crowd may ask this at once, so it is the one question that costs the room little. */
const askAboutHang = () =>
  ask("/socket-check")
    .then(async (response) => ({ healthy: true, crowded: (await response.json()).crowded }))
    .catch(() => ({ healthy: false }));

/** Either request also has the room log the fault. */
async function explain(/** @type {string} */ path) {
  const error = await ask(path, EXPLAIN_TIMEOUT_MS)
    .then(async (response) => (await response.json()).error)
    .catch(() => null);
  if (error?.code === "no_sockets") return error.message;
  await ask("/socket-check?refused").catch(() => null);
  return REFUSED;
}

export class SocketCheck {
  /** The time since the last socket opened, while the room has been healthy throughout.
   * @type {{since: number, failures: number, told: boolean} | null} */
  #spell = null;
  #opened = 0;
  #tell;
  #unwatch = () => {};

  /** @param {(fault: string) => void} tell given what is wrong, and "" once it no longer is */
  constructor(tell) {
    this.#tell = tell;
  }

  /** @param {WebSocket} socket one that has just been made */
  watch(socket) {
    const [path, spell, heldBack] = [new URL(socket.url).pathname, this.#spell, mayBeHeldBack()];
    const refused = () => {
      clearTimeout(timer);
      noteRefusal();
      this.#failed(path, spell);
    };
    const timer = setTimeout(() => {
      socket.removeEventListener("close", refused);
      this.#failed(path, spell, { heldBack });
    }, HANG_MS);
    const unwatch = () => {
      clearTimeout(timer);
      socket.removeEventListener("close", refused);
    };
    this.#unwatch = unwatch;
    socket.addEventListener("close", refused);
    socket.addEventListener("open", () => {
      unwatch();
      noteOpening();
      this.#opened += 1;
      this.#endSpell();
    });
  }

  /**
   * Closes the latest socket. If it had yet to open, that would look like a refusal.
   * @param {WebSocket} socket
   */
  close(socket) {
    if (socket.readyState === WebSocket.CONNECTING) this.#unwatch();
    socket.close();
  }

  /** @type {(path: string, spellWhenTried: object | null, hang?: {heldBack: boolean}) => Promise<void>} */
  async #failed(path, spellWhenTried, hang) {
    const opened = this.#opened;
    const { healthy, crowded } = hang ? await askAboutHang() : { healthy: await isHealthy() };
    const waitingItsTurn = crowded || hang?.heldBack;
    if (opened !== this.#opened) return;
    if (!healthy) return this.#endSpell();
    this.#spell ??= { since: performance.now(), failures: 0, told: false };
    const spell = this.#spell;
    // A server that is down refuses at once, so a hang counts even if it is the first failure.
    if (spell.told || (spell !== spellWhenTried && !hang)) return;
    if (waitingItsTurn && performance.now() - spell.since < PATIENCE_WITH_HANGS_MS) return;
    spell.failures += 1;
    if (spell.failures < FAILURES_NEEDED) return;
    spell.told = true;
    const fault = await explain(path);
    if (spell === this.#spell) this.#tell(fault);
  }

  #endSpell() {
    if (this.#spell?.told) this.#tell("");
    this.#spell = null;
  }
}
