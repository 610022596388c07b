/** The two kinds of flash card: a hand that asks for a play, and a tray that asks for a number. */

import { cardElement, cardName } from "../js/cards.js";
import { setText } from "../js/dom.js";
import { allOf, gettext } from "../js/language.js";
import { trayPicture } from "./tray.js";

/** @import {FlashCard, Option} from "./card-queue.js" */
/**
 * @typedef {object} Face
 * @property {(card?: FlashCard) => void} show draws a card and its buttons, or else empty places
 * @property {(card: FlashCard) => string} spoken what a screen reader says after the title
 * @property {(card: FlashCard, play: string) => string} lesson what the verdict says
 * @property {() => void} [showAnswer] after a wrong one
 */

/** @type {(page: Record<string, any>) => Face} */
export const handFace = (page) => ({
  show(card) {
    page.dealer.replaceChildren(cardElement(card?.upcard ?? null), cardElement(null));
    page.hand.replaceChildren(...(card?.hand ?? [null, null]).map((each) => cardElement(each)));
    const options = card?.options ?? [];
    const isOffer = options.some(({ action }) => action === "decline");
    page.turn.hidden = isOffer;
    page.offer.hidden = !isOffer;
    for (const button of page.answers.querySelectorAll("button")) {
      const option = options.find(({ action }) => action === button.dataset.action);
      if (page.offer.contains(button)) button.hidden = !option;
      offer(button, option);
    }
  },
  spoken: ({ hand }) => allOf(hand.map(cardName)),
  lesson: ({ title, lesson }, play) =>
    // Translators: A flash card and its best play, such as "Soft 18 against a 9: Hit."
    `${gettext("%(hand)s: %(play)s.", { hand: title, play })} ${lesson}`,
});

/** @type {(page: Record<string, any>) => Face} */
export const trayFace = (page) => ({
  show(card) {
    page.tray.classList.remove("tray--measured");
    page.tray.replaceChildren(card ? trayPicture(card.tray) : "");
    for (const [place, button] of [...page.answers.querySelectorAll("button")].entries()) {
      const option = card?.options[place];
      if (card) button.hidden = !option;
      button.dataset.action = option?.action ?? "";
      offer(button, option);
    }
  },
  // Translators: Read aloud in place of a picture of the played cards. A number follows.
  spoken: ({ tray }) => gettext("Cards in the tray: %(cards)s", { cards: tray.cards }),
  lesson: ({ lesson }) => lesson,
  showAnswer: () => page.tray.classList.add("tray--measured"),
});

/** @type {(button: HTMLButtonElement, option?: Option) => void} */
function offer(button, option) {
  button.disabled = !option;
  button.classList.remove("control--best");
  if (option) setText(button.children[0], option.words);
}
