/**
 * One browser's visit to a table. Every other part of the page listens to this, and sends its
 * commands through it.
 *
 * | `on(…)`     | arguments                | when                                                |
 * |-------------|--------------------------|-----------------------------------------------------|
 * | `"message"` | message                  | anything arrives, ahead of the animation            |
 * | `"event"`   | event, view, hurried     | an event is shown; `hurried` if it was skipped past |
 * | `"view"`    | view                     | the felt has caught up with a snapshot or a frame   |
 * | `"change"`  |                          | either of those, or anything else a control shows   |
 * | `"state"`   | state                    | the connection's state changes                      |
 * | `"blocked"` | fault                    | the socket cannot get through; "" once it can       |
 * | `"sent"`    | command                  | this player asks for something                      |
 * | `"accepted"`| command                  | the table has carried it out                        |
 * | `"refused"` | message                  | a command is refused, in words for the player       |
 */

import { sleep } from "../js/sleep.js";
import { Connection, randomHex } from "./connection.js";
import { Pacer } from "./pacer.js";
import { SECOND_TAP_MS } from "./second-tap.js";
import { backerOf, changeBackers, leadingSpot, ownSeats, roundResult, spotsOf } from "./stakes.js";

/** @import {Felt} from "./felt/felt.js" */
/** @import {Answer} from "./connection.js" */
/** @import {Backer, Seat, View} from "./types.js" */

// After a slow answer the controls rest a little longer: an impatient finger may be on its way.
const REST_AFTER_ANSWER_MS = 250;
// Long enough to outlast a bounce of the finger, for someone who has asked not to wait.
const INSTANT_REST_MS = 300;

export class Session {
  /** @type {View | null} What the felt shows. It trails the server while cards are in the air. */
  view = null;
  /** @type {View | null} The server's newest view. Showing it would give results away. */
  latest = null;
  /** @type {number | null} */
  player = null;
  /** True from a tap until it is answered. */
  busy = false;
  /** Asked for a seed at each bet. @type {(view: View) => string} */
  seed = () => randomHex();
  /**
   * What a mode's own page does instead of the usual: the words of the status line (given any for
   * a backer), the Leave button's action, a step before any bet is built, which gives true if it
   * has taken the tap, and whether this visitor may bet behind.
   * @type {{status?: (asBacker: string) => string | undefined, leave?: () => void,
   *   beforeBetting?: () => boolean, mayBack?: () => boolean}}
   */
  hooks = {};

  /** @type {Map<string, Function[]>} */
  #listeners = new Map();
  /** @type {{version: number, rows: Backer[]}} */
  #backers = { version: -1, rows: [] };
  #connection;
  #pacer;
  #bigScreen;

  /**
   * @param {string} slug
   * @param {Felt} felt
   * @param {{bigScreen?: boolean}} [options] a big screen has no seat, whoever is signed in on it
   */
  constructor(slug, felt, { bigScreen = false } = {}) {
    this.#bigScreen = bigScreen;
    this.slug = slug;
    this.felt = felt;
    this.#connection = new Connection(`/ws/tables/${slug}/`, {
      message: (message) => this.#receive(message),
      blocked: (fault) => this.#emit("blocked", fault),
      state: (state) => {
        this.#emit("state", state);
        this.refresh();
      },
    });
    felt.onEvent = (event, view, hurried) => this.#shown(view, "event", event, view, hurried);
    felt.onView = (view) => this.#shown(view, "view", view);
    this.#pacer = new Pacer(felt, () => this.now());
  }

  start() {
    this.#connection.start();
  }

  /** Watches another table from now on. @param {string} slug */
  moveTo(slug) {
    Object.assign(this, { slug, view: null, latest: null });
    this.#pacer.clear();
    this.#connection.moveTo(`/ws/tables/${slug}/`);
    this.refresh();
  }

  /** The server's time. */
  now() {
    return this.#connection.now();
  }

  get state() {
    return this.#connection.state;
  }

  /** Every seat that this player has, as shown. */
  get spots() {
    return spotsOf(this.view, this.player);
  }

  /** The one of them that the controls are about. @returns {Seat | undefined} */
  get seat() {
    return leadingSpot(this.view, this.player);
  }

  /** The same in the server's newest view. @returns {Seat | undefined} */
  get latestSeat() {
    return leadingSpot(this.latest, this.player);
  }

  /** This visitor's chips at the table, if they have come to bet behind. */
  get backer() {
    return backerOf(this.view, this.player);
  }

  /** What the round paid on all their spots, or on their bet behind, while that is on show. */
  get result() {
    return roundResult(ownSeats(this.view, this.player));
  }

  /** This player's place in line for a seat, from 1, or 0. */
  get placeInLine() {
    return (this.view?.line ?? []).findIndex(({ player }) => player === this.player) + 1;
  }

  /** False where bets are made in turn, unless it is this player's. */
  get mayBet() {
    return !this.view?.tournament?.bets_in_turn || this.view.awaited.includes(this.seat?.seat);
  }

  /** Whether a tap would be taken now. */
  get ready() {
    return !this.busy && (this.state === "live" || this.state === "paused");
  }

  /** How long the controls rest after a tap. */
  get restMs() {
    return this.latest?.pace === "instant" ? INSTANT_REST_MS : SECOND_TAP_MS;
  }

  /** The actions on offer: none while cards are landing, or once the table has moved on. */
  get actions() {
    return (this.view?.decision === this.latest?.decision && this.seat?.actions) || [];
  }

  /**
   * @param {string} name
   * @param {Function} listener
   */
  on(name, listener) {
    this.#listeners.set(name, [...(this.#listeners.get(name) ?? []), listener]);
  }

  /** Has the controls draw themselves again. */
  refresh() {
    this.#emit("change");
  }

  /**
   * Sends a command, leaving the controls free.
   * @param {{type: string} & Record<string, unknown>} command
   * @returns {Promise<Answer>}
   */
  async send(command) {
    this.#emit("sent", command);
    const answer = await this.sendQuietly(command);
    if (answer.type === "error") this.#emit("refused", answer.message);
    return answer;
  }

  /**
   * Sends a command that the player did not ask for, and need not be told was refused.
   * @param {{type: string} & Record<string, unknown>} command
   */
  async sendQuietly(command) {
    const answer = await this.#connection.send(command);
    if (answer.type === "ack") this.#emit("accepted", command);
    return answer;
  }

  /**
   * Sends the command for a tap, and rests the controls, so that a second tap cannot answer the
   * next question.
   * @param {{type: string} & Record<string, unknown>} command
   * @returns {Promise<Answer | undefined>}
   */
  async tap(command) {
    if (!this.ready) return;
    this.#setBusy(true);
    const answer = this.send(command);
    const rests = [sleep(this.restMs), answer.then(() => sleep(REST_AFTER_ANSWER_MS))];
    Promise.all(rests).then(() => this.#setBusy(false));
    return answer;
  }

  /** @param {string} action */
  async act(action) {
    await this.tap({ type: "act", decision: this.view.decision, seat: this.seat?.seat, action });
  }

  #receive(/** @type {any} */ message) {
    if (message.type === "snapshot" && !this.#bigScreen) {
      this.player = this.felt.player = message.you?.player ?? null;
    }
    if (message.view) message.view.backers = this.#backersAfter(message);
    this.latest = message.view ?? this.latest;
    this.#emit("message", message);
    if (message.type === "snapshot") {
      // A big screen that cuts to a table must not run ahead of the players' own screens.
      this.#pacer.restart(message, this.#bigScreen ? message.view.tournament?.shown_at : 0);
    }
    if (message.type === "frame") this.#pacer.receive(message);
    if (message.type === "error" && !message.id) this.#emit("refused", message.message);
  }

  /** A frame holds only the backers who have changed. */
  #backersAfter(/** @type {any} */ { type, version, backers = [], events = [] }) {
    if (type === "snapshot") this.#backers = { version, rows: backers };
    else if (version > this.#backers.version) {
      const changes = events.filter((event) => event.type === "backers_changed");
      this.#backers = { version, rows: changes.reduce(changeBackers, this.#backers.rows) };
    }
    return this.#backers.rows;
  }

  #shown(/** @type {View} */ view, /** @type {string} */ name, /** @type {any[]} */ ...args) {
    if (!this.latest) return; // the felt was finishing with the table before
    this.view = view;
    this.#emit(name, ...args);
    this.#emit("change");
  }

  #setBusy(/** @type {boolean} */ busy) {
    this.busy = busy;
    this.#emit("change");
  }

  #emit(/** @type {string} */ name, /** @type {any[]} */ ...args) {
    for (const listener of this.#listeners.get(name) ?? []) {
      try {
        listener(...args);
      } catch (error) {
        // A fault in one panel must not take the game down with it.
        reportError(error);
      }
    }
  }
}
