/** The tools of a private table's host. They come and go as the host changes. */

import { parts, setText } from "../../js/dom.js";
import { learnEmblems } from "../../js/emblems.js";
import { gettext } from "../../js/language.js";
import { reasonFor, UNREACHABLE } from "../../js/refusals.js";
import { fetchJson } from "../visitor.js";
import { confirmFirst } from "./confirm.js";
import { Settings } from "./settings.js";

/** @import {Session} from "../session.js" */
/** @import {TableEvent, View} from "../types.js" */

const CHANGES_MEMBERS = new Set([
  "attendance_changed",
  "barred",
  "left",
  "let_back",
  "options_changed",
  "renamed",
  "sat",
  "stack_passed",
]);

export class HostTools {
  /** @type {{player: number, name: string, removed: boolean}[]} */
  #members = [];
  #requests = 0;
  #shownOptions = "";
  #session;
  #parts;

  /**
   * @param {HTMLDialogElement} dialog
   * @param {Session} session
   */
  constructor(dialog, session) {
    this.#session = session;
    this.#parts = parts(dialog);
    const { settings, lock, close } = this.#parts;
    settings.addEventListener("change", () => this.#post("host/", new FormData(settings)));
    lock.addEventListener("change", () => this.#lock(lock.checked));
    close.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#close();
    });
    const settingsDialog = document.getElementById("settings");
    if (settingsDialog) new Settings(settingsDialog, session);
    session.on("message", ({ view, events }) => this.#follow(view, events));
    this.#follow(session.latest); // the snapshot may have come before this module did
  }

  get isMine() {
    const { player, latest } = this.#session;
    return player !== null && latest.options.host === player;
  }

  /** Everyone who has been to the table. Only its host is told. */
  get members() {
    return this.isMine ? this.#members : [];
  }

  hasRemoved(/** @type {number} */ player) {
    return this.members.some((member) => member.player === player && member.removed);
  }

  async remove(/** @type {number} */ player, /** @type {string} */ name) {
    const { locked } = this.#session.latest.options;
    const answer = await confirmFirst({
      title: gettext("Remove %(name)s?", { name }),
      text: gettext("They keep their chips, and cannot see this table unless you let them back."),
      action: gettext("Remove"),
      option: locked ? "" : gettext("Lock the table too, so they cannot return under a new name"),
    });
    if (!answer || (answer.option && !(await this.#lock(true)))) return;
    this.#send({ type: "remove", player });
  }

  letBack(/** @type {number} */ player) {
    this.#send({ type: "let_back", player });
  }

  async handOver(/** @type {number} */ player, /** @type {string} */ name) {
    const answer = await confirmFirst({
      title: gettext("Make %(name)s the host?", { name }),
      text: gettext("These tools become theirs, and only they can hand them back."),
      action: gettext("Make host"),
    });
    if (answer) this.#post("hand-over/", [["player", String(player)]]);
  }

  async #close() {
    const text = this.#session.latest.players
      ? // Translators: "Its chips" are the table's own, which vanish when it closes.
        gettext("A round in play is finished first. Its chips go with it, and no balance changes.")
      : gettext("A round in play is finished first. Everyone keeps their chips.");
    const answer = await confirmFirst({
      title: gettext("Close this table for good?"),
      text,
      action: gettext("Close table"),
    });
    if (answer) this.#parts.close.submit();
  }

  #lock(/** @type {boolean} */ locked) {
    return this.#post("lock/", locked ? [["locked", "on"]] : []);
  }

  async #send(/** @type {{type: string, player: number}} */ command) {
    const answer = await this.#session.sendQuietly(command);
    setText(this.#parts.problem, answer.message ?? "");
  }

  /** @type {(route: string, fields: Iterable<[string, any]>) => Promise<boolean>} */
  async #post(route, fields) {
    const body = new URLSearchParams([...fields]);
    body.set("csrfmiddlewaretoken", this.#parts.settings.elements.csrfmiddlewaretoken.value);
    const refusal = await fetch(route, { method: "POST", body }).then(
      (response) => (response.ok ? "" : reasonFor(response)),
      () => UNREACHABLE,
    );
    setText(this.#parts.problem, refusal);
    if (refusal) this.#fill();
    return !refusal;
  }

  /** @type {(view?: View | null, events?: TableEvent[]) => void} */
  #follow(view, events) {
    if (!view) return;
    if (JSON.stringify(view.options) !== this.#shownOptions) this.#fill();
    if (!events || events.some(({ type }) => CHANGES_MEMBERS.has(type))) this.#loadMembers();
  }

  #fill() {
    const { options } = this.#session.latest;
    const { host, settings, lock, close } = this.#parts;
    this.#shownOptions = JSON.stringify(options);
    host.hidden = !this.isMine;
    close.hidden = !options.open;
    for (const opener of document.querySelectorAll("[data-opens=settings]")) {
      opener.hidden = !(this.isMine && options.open && document.getElementById("settings"));
    }
    lock.checked = options.locked;
    settings.elements.clocks.checked = options.clocks;
    settings.elements.bots.value = String(options.bots);
  }

  async #loadMembers() {
    if (!this.isMine) return;
    const request = ++this.#requests;
    const answer = await fetchJson("members/");
    if (!answer || request !== this.#requests) return;
    learnEmblems(answer.emblems);
    this.#members = answer.members;
    this.#session.refresh();
  }
}
