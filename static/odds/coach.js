/** The coach: points out a mistake after a decision, and can show the best action before it. */

import { advise, markActions } from "../play/controls/advice.js";
import { ask } from "./ask.js";
import { setUpMode } from "./coach-mode.js";
import { CoachOffer } from "./coach-offer.js";
import { costlier, notes, recommendation, remarkOn } from "./coach-words.js";

/** @import {Session} from "../play/session.js" */
/** @import {View} from "../play/types.js" */
/** @import {Advice, Remark} from "./coach-words.js" */
/** @typedef {{answer: Promise<Advice | null>, advice?: Advice | null}} Question */

export class Coach {
  /** The last two, by decision. @type {Map<number, Question>} */
  #questions = new Map();
  /** The round's costliest. @type {Remark | null} */
  #remark = null;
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
      this.#remark = null;
      this.#askAhead();
      this.#draw();
    });
    session.on("message", () => this.#askAhead());
    session.on("event", ({ type }) => {
      if (type === "round_started" && session.seat?.bet) this.#remark = null;
    });
    session.on("chose", (action, view) => this.#judge(action, view));
    session.on("change", () => this.#draw());
  }

  get #mode() {
    return this.#session.latest?.options.coach ? this.#chosenMode() : "off";
  }

  /** Asks while the cards are in the air, since the room only advises on an open decision. */
  #askAhead() {
    const session = this.#session;
    const seat = session.latest?.seats.find(({ player }) => player === session.player);
    if (this.#mode === "off" || !seat?.actions.length) return;
    const { decision } = session.latest;
    if (this.#questions.has(decision)) return;

    const isOpen = () => session.latest.decision === decision;
    /** @type {Question} */
    const question = {
      answer: ask(`/tables/${session.slug}/coach/`, isOpen).then((advice) => {
        question.advice = advice?.decision === decision ? advice : null;
        if (!question.advice) this.#questions.delete(decision); // so the next frame asks again
        this.#draw();
        return question.advice;
      }),
    };
    // The one before may still be waiting to be judged.
    this.#questions = new Map([...[...this.#questions].slice(-1), [decision, question]]);
  }

  /**
   * @param {string} action
   * @param {View} view as it was when the player chose
   */
  async #judge(action, view) {
    const advice = await this.#questions.get(view.decision)?.answer;
    if (!advice || this.#mode === "off") return;
    this.#remark = costlier(this.#remark, remarkOn(advice, action));
    this.#draw();
  }

  #draw() {
    const { view, latest, actions } = this.#session;
    if (!view) return;
    const offered = latest.options.coach;
    for (const opener of document.querySelectorAll("[data-opens=coach]")) opener.hidden = !offered;
    if (!offered) this.#dialog.close();

    const mode = this.#mode;
    const advice = mode === "show" && actions.length && this.#questions.get(view.decision)?.advice;
    if (advice) {
      advise(recommendation(advice));
      markActions(advice.best, notes(advice));
    } else {
      // Between two pieces of advice, a remark would only flash.
      const isOver = view.phase === "betting" || this.#session.seat?.result;
      const remark =
        mode === "afterwards" || (mode === "show" && isOver) ? this.#remark?.text : null;
      advise(remark ?? this.#offer.words(this.#session) ?? "");
      markActions();
    }
  }
}
