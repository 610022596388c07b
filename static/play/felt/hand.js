/** One hand on the felt: its cards, its total, and in the end its result. */

import { cardElement, paintCard } from "../../js/cards.js";
import { chipStack, formatChips } from "../../js/chips.js";
import { parts, redraw, setText, stamp } from "../../js/dom.js";
import { gettext } from "../../js/language.js";
import { handVerdict, tone, total } from "../words.js";
import { arrange, keepArranged } from "./fan.js";
import { withSpareWords } from "./spare-words.js";

/** @import {Hand, HandResult} from "../types.js" */

const MARKS = {
  // Translators: Marks a hand's stake. Keep it short.
  doubled: gettext("doubled"),
  // Translators: Marks a hand's stake. Keep it short.
  surrendered: gettext("surrendered"),
};

export class HandSpot {
  root = stamp("hand-template");
  #parts = parts(this.root);
  #cards = "";

  constructor() {
    keepArranged(this.#parts.fan);
  }

  /** @returns {HTMLElement[]} */
  get cards() {
    return [...this.#parts.fan.children];
  }

  /**
   * @param {Hand | null} hand
   * @param {HandResult} [result]
   */
  show(hand, result) {
    const { total: totalPart, stake, badge, verdict: verdictPart, why } = this.#parts;
    this.#showCards(hand?.cards ?? []);
    totalPart.hidden = !hand?.total;
    const words = hand?.total ? total(hand) : "";
    redraw(totalPart, words, () =>
      words ? withSpareWords("hand__kind", hand.total, (mark) => total(hand, mark)) : [],
    );
    totalPart.dataset.kind = hand ? kindOf(hand) : "";

    stake.hidden = !hand?.stake;
    stake.dataset.status = hand?.status ?? "";
    this.root.classList.toggle("hand--out", Boolean(hand?.bust) || hand?.status === "surrendered");
    redraw(this.#parts.chips, hand?.stake, () => (hand?.stake ? [chipStack(hand.stake)] : []));
    setText(this.#parts.amount, hand?.stake ? formatChips(hand.stake) : "");
    setText(this.#parts.mark, hand?.status in MARKS ? ` ${MARKS[hand.status]}` : "");

    badge.hidden = !result;
    this.root.classList.toggle("hand--settled", Boolean(result));
    badge.dataset.short = result ? formatChips(result.net, { signed: true }) : "";
    this.root.dataset.result = result ? tone(result.net) : "";
    this.root.dataset.outcome = result?.outcome ?? "";
    setText(verdictPart, result ? handVerdict(result) : "");
    setText(why, result?.why ?? "");
  }

  /** Fits the cards to their box now, rather than at the next frame. */
  arrange() {
    arrange(this.#parts.fan);
  }

  #showCards(/** @type {(string | null)[]} */ codes) {
    const key = JSON.stringify(codes);
    if (key === this.#cards) return;
    this.#cards = key;
    const { cards } = this;
    for (const card of cards.slice(codes.length)) card.remove();
    codes.forEach((code, index) => {
      if (!cards[index]) this.#parts.fan.append(cardElement(code));
      else if (cards[index].dataset.card !== (code ?? "")) paintCard(cards[index], code);
    });
    this.root.style.setProperty("--cards", String(codes.length));
    // Not yet: the other hands of this seat may be about to change its box.
    queueMicrotask(() => this.arrange());
  }
}

function kindOf(/** @type {Hand} */ { natural, status, bust }) {
  if (natural) return "natural";
  if (status === "charlie") return "charlie";
  return bust ? "bust" : "";
}
