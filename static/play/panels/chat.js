/** Table talk and quick reactions. They are shown as they arrive, never held up by the cards. */

import { element, parts, setText } from "../../js/dom.js";
import { emblemOf } from "../../js/emblems.js";
import { icon } from "../../js/icons.js";
import { gettext } from "../../js/language.js";
import { play } from "../../js/sound.js";
import { nameParts, numberOf } from "../names.js";

/** @import {Session} from "../session.js" */
/** @import {TableEvent} from "../types.js" */
/** @import {MutedPlayers} from "./muted.js" */
/** @import {Rail} from "./rail.js" */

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

export class Chat {
  /** @type {Said[]} */
  lines = [];
  #version = 0;
  /** The namesakes whose numbers are on show. */
  #numbered = "";
  #session;
  #muted;
  #rail;
  #parts;

  /**
   * @param {HTMLElement} page
   * @param {Session} session
   * @param {{muted: MutedPlayers, rail: Rail}} neighbours
   */
  constructor(page, session, { muted, rail }) {
    this.#session = session;
    this.#muted = muted;
    this.#rail = rail;
    this.#parts = parts(page);
    const { say, reactions } = this.#parts;
    say?.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#say();
    });
    reactions?.addEventListener("click", ({ target }) => {
      const reaction = target.closest("button")?.value;
      if (!reaction) return;
      session.send({ type: "react", reaction });
      rail.uncoverFelt();
    });
    muted.addEventListener("change", () => this.#drawAll());
    session.on("message", (message) => message.view && this.#receive(message));
  }

  async #say() {
    const { message } = this.#parts;
    const text = message.value.trim();
    if (!text) return;
    message.value = "";
    const answer = await this.#session.send({ type: "say", text });
    // A refused message is handed back rather than lost.
    if (answer.type === "error") message.value ||= text;
  }

  #receive(/** @type {any} */ { type, version, view, chat, events }) {
    this.#parts.chat.hidden = !view.options.chat;
    this.#parts.rail.classList.toggle("rail--no-chat", !view.options.chat);
    setText(this.#parts.railLabel, view.options.chat ? gettext("Chat") : gettext("Rounds"));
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

  /** A speaker could be taken for another speaker, or for someone in a seat. */
  get #people() {
    const all = [...this.lines, ...(this.#session.latest?.seats ?? [])];
    return [...new Map(all.map((person) => [person.player, person])).values()];
  }

  get #namesakes() {
    const people = this.#people;
    return people.map((person) => numberOf(person, people)).join("");
  }

  #hear(/** @type {Said} */ said) {
    this.lines = [...this.lines.slice(1 - LINES_KEPT), said];
    if (this.#muted.has(said.player)) return;
    const { messages } = this.#parts;
    const mine = said.player === this.#session.player;
    const following = messages.scrollHeight - messages.scrollTop < messages.clientHeight + 40;
    messages.append(this.#line(said));
    if (messages.childElementCount > LINES_KEPT) messages.firstElementChild.remove();
    if (following || mine) messages.scrollTop = messages.scrollHeight;
    this.#session.felt.float(said.player, said.reaction ? reactionIcon(said.text) : icon("chat"));
    if (mine || said.reaction) return;
    this.#rail.noteMessage();
    play("message");
  }

  #drawAll() {
    const { messages } = this.#parts;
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

const reactionIcon = (/** @type {string} */ name) => icon(name.replaceAll("_", "-"));
