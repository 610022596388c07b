/** Table talk and quick reactions. They are shown as they arrive, never held up by the cards. */

import { element, parts } from "../../js/dom.js";
import { emblemOf } from "../../js/emblems.js";
import { icon } from "../../js/icons.js";
import { gettext } from "../../js/language.js";
import { nameParts, numberOf } from "../names.js";

/** @import {Session} from "../session.js" */
/** @import {Seat, TableEvent} from "../types.js" */
/** @import {MutedPlayers} from "./muted.js" */

/** @typedef {{player: number, name: string, text: string, reaction: boolean, at: number}} Said */

const LINES_KEPT = 100;
/** As on the buttons in play/reactions.html. @type {Record<string, string>} */
const REACTION_NAMES = {
  thumbs_up: gettext("Thumbs up"),
  cheers: gettext("Cheers"),
  laugh: gettext("Laugh"),
  wow: gettext("Wow"),
  ouch: gettext("Ouch"),
  good_luck: gettext("Good luck"),
};

/** It fires "change" when its lines, or who is muted, may have changed. */
export class Chat extends EventTarget {
  /** @type {Said[]} */
  lines = [];
  #version = 0;
  /** The namesakes whose numbers are on show. */
  #numbered = "";
  /** @type {Seat[]} */
  #seats = [];
  #visitor;
  #muted;
  #onHeard;
  #parts;

  /**
   * @param {HTMLElement} root it holds play/chat.html
   * @param {Pick<Session, "send" | "player">} visitor
   * @param {MutedPlayers} muted
   * @param {(said: Said) => void} [onHeard] for each new message from someone who is not muted
   */
  constructor(root, visitor, muted, onHeard = () => {}) {
    super();
    this.#visitor = visitor;
    this.#muted = muted;
    this.#onHeard = onHeard;
    this.#parts = parts(root);
    const { say, reactions } = this.#parts;
    say?.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#say();
    });
    reactions?.addEventListener("click", ({ target }) => {
      const reaction = target.closest("button")?.value;
      if (reaction) visitor.send({ type: "react", reaction });
    });
    muted.addEventListener("change", () => this.#drawAll());
  }

  async #say() {
    const { message } = this.#parts;
    const text = message.value.trim();
    if (!text) return;
    message.value = "";
    const answer = await this.#visitor.send({ type: "say", text });
    // A refused message is handed back rather than lost.
    if (answer.type === "error") message.value ||= text;
  }

  /** Takes a snapshot or a frame. @param {any} message */
  receive({ type, version, view, chat, events }) {
    this.#seats = view.seats;
    if (type === "snapshot") {
      this.lines = [...chat];
      this.#drawAll();
    } else if (version > this.#version) {
      for (const event of events) this.#follow(event);
    }
    this.#version = version;
    if (this.#namesakes !== this.#numbered) this.#drawAll();
  }

  #follow(/** @type {TableEvent} */ event) {
    const { type, player, name, at } = event;
    if (type === "said") this.#hear(event);
    if (type === "renamed") {
      this.lines = this.lines.map((said) => (said.player === player ? { ...said, name } : said));
      this.#drawAll();
    }
    if (type === "unsaid") {
      this.lines = this.lines.filter((said) => said.player !== player || said.at !== at);
      this.#drawAll();
    }
  }

  /** Everyone but this visitor who has a line in the chat, muted or not. */
  get speakers() {
    const people = this.#people;
    const spoke = new Set(this.lines.map(({ player }) => player));
    return people
      .filter(({ player }) => spoke.has(player) && player !== this.#visitor.player)
      .map(({ player, name }) => ({ player, name, number: numberOf({ player, name }, people) }));
  }

  /** A speaker could be taken for another speaker, or for someone in a seat. */
  get #people() {
    const all = [...this.lines, ...this.#seats];
    return [...new Map(all.map((person) => [person.player, person])).values()];
  }

  get #namesakes() {
    const people = this.#people;
    return people.map((person) => numberOf(person, people)).join("");
  }

  #hear(/** @type {Said} */ said) {
    this.lines = [...this.lines.slice(1 - LINES_KEPT), said];
    this.dispatchEvent(new Event("change"));
    if (this.#muted.has(said.player)) return;
    const { messages } = this.#parts;
    const mine = said.player === this.#visitor.player;
    const following = messages.scrollHeight - messages.scrollTop < messages.clientHeight + 40;
    messages.append(this.#line(said));
    if (messages.childElementCount > LINES_KEPT) messages.firstElementChild.remove();
    if (following || mine) messages.scrollTop = messages.scrollHeight;
    this.#onHeard(said);
  }

  #drawAll() {
    const { messages } = this.#parts;
    this.dispatchEvent(new Event("change"));
    this.#numbered = this.#namesakes;
    const heard = this.lines.filter((said) => !this.#muted.has(said.player));
    messages.replaceChildren(...heard.map((said) => this.#line(said)));
    messages.scrollTop = messages.scrollHeight;
  }

  #line(/** @type {Said} */ { player, name, text, reaction }) {
    const words = reaction
      ? element("span", "said__reaction", reactionIcon(text), " ", REACTION_NAMES[text])
      : element("bdi", "said__text", text);
    const speaker = nameParts(name, numberOf({ player, name }, this.#people));
    return element(
      "p",
      "said",
      emblemOf(player),
      element("b", "said__name", ...speaker),
      " ",
      words,
    );
  }
}

export const reactionIcon = (/** @type {string} */ name) => icon(name.replaceAll("_", "-"));
