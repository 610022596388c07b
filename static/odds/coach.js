/** The coach: points out a mistake after a decision, and can show the best action before it. */

import { formatChips } from "../js/chips.js";
import { advise, markActions } from "../play/controls/advice.js";
import { mode as tableMode } from "../play/mode.js";
import { ask } from "./ask.js";
import { setUpMode } from "./coach-mode.js";
import { CoachOffer } from "./coach-offer.js";
import { roundRemark } from "./remarks.js";

/** @import {Session} from "../play/session.js" */
/** @import {Advice} from "./remarks.js" */

/** What each action is worth, for its button. @param {Advice} advice */
const notes = ({ values }) =>
  Object.fromEntries(
    Object.entries(values).map(([action, value]) => [action, formatChips(value, { signed: true })]),
  );

/** Insurance is asked of all a player's spots under one decision, so the seat is part of it.
 * @type {(view: {decision: number}, seat?: {seat: number}) => string} */
const questionOf = ({ decision }, seat) => `${decision} ${seat?.seat}`;

export class Coach {
  /** The last question that was asked about. */
  #asked = "";
  /** @type {Advice | null} */
  #advice = null;
  #lookBacks = 0;
  /** On the round in play, or else the last one. */
  #remark = "";
  #session;
  #dialog;
  #chosenMode;
  #offer;

  /**
   * @param {HTMLDialogElement} dialog
   * @param {Session} session
   */
  constructor(dialog, session) {
    this.#session = session;
    this.#dialog = dialog;
    this.#offer = new CoachOffer(dialog);
    this.#chosenMode = setUpMode(dialog.querySelector("form"), () => {
      this.#offer.close();
      this.#forgetRound();
      this.#askAhead();
      this.#draw();
    });
    session.on("message", () => this.#askAhead());
    session.on("event", ({ type, seat, by }) => {
      if (type === "round_started" && session.seat?.bet) {
        this.#forgetRound();
        if (tableMode.teaches) this.#lookBack(); // at the bet
      }
      if (type === "acted" && by === "player" && session.spots.some((spot) => spot.seat === seat))
        this.#lookBack();
    });
    session.on("change", () => this.#draw());
  }

  get #mode() {
    return this.#session.latest?.options.coach ? this.#chosenMode() : "off";
  }

  /**
   * Asks while the cards are in the air. Only "Show me" does, since the room leaves a decision that
   * it has advised on out of the leaderboard.
   */
  async #askAhead() {
    const session = this.#session;
    if (this.#mode !== "show" || !session.latestSeat?.actions.length) return;
    const question = questionOf(session.latest, session.latestSeat);
    if (this.#asked === question) return;
    this.#asked = question;

    const isOpen = () =>
      questionOf(session.latest, session.latestSeat) === question && this.#mode === "show";
    const advice = await ask(`/tables/${session.slug}/coach/`, isOpen);
    if (advice && questionOf(advice, advice) === question) this.#advice = advice;
    else if (this.#asked === question) this.#asked = ""; // so the next frame asks again
    this.#draw();
  }

  async #lookBack() {
    const mine = ++this.#lookBacks;
    const isWanted = () => mine === this.#lookBacks && this.#mode !== "off";
    const answer = await ask(`/tables/${this.#session.slug}/coach/?made`, isWanted);
    if (!answer || !isWanted()) return;
    this.#remark = roundRemark(answer.made, answer.bet);
    this.#draw();
  }

  #forgetRound() {
    this.#lookBacks += 1;
    this.#remark = "";
  }

  #draw() {
    const { view, seat, latest, actions, result } = this.#session;
    if (!view) return;
    const offered = latest.options.coach;
    for (const opener of document.querySelectorAll("[data-opens=coach]")) opener.hidden = !offered;
    if (!offered) this.#dialog.close();

    const mode = this.#mode;
    const advice = this.#advice;
    if (
      mode === "show" &&
      actions.length &&
      advice &&
      questionOf(advice, advice) === questionOf(view, seat)
    ) {
      advise(advice.text);
      markActions(advice.best, notes(advice));
    } else {
      // Between two pieces of advice, a remark would only flash.
      const isOver = view.phase === "betting" || result;
      const remark = mode === "afterwards" || (mode === "show" && isOver) ? this.#remark : "";
      advise(remark || this.#offer.words(this.#session) || "");
      markActions();
    }
  }
}
