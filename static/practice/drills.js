/** The flash cards' page. A right answer brings the next card at once; a wrong one stays to be seen. */

import { element, pageData, parts, setText } from "../js/dom.js";
import { icon } from "../js/icons.js";
import { gettext, ngettext, pgettext } from "../js/language.js";
import { getPreference } from "../js/preferences.js";
import { keyOf } from "../play/controls/keyboard.js";
import { handFace, trayFace } from "./card-faces.js";
import { CardQueue } from "./card-queue.js";
import { drawMap } from "./mastery.js";

/** @import {FlashCard, Option} from "./card-queue.js" */

// Nobody reads a hand this quickly, so a tap sooner than this is the tail of a double tap.
const DOUBLE_TAP_MS = 300;

// Translators: The answer was correct.
const RIGHT = pgettext("answer", "Right.");
// Translators: The answer was not correct.
const WRONG = pgettext("answer", "Wrong.");

const root = document.getElementById("drill");
const page = parts(root);
const face = page.tray ? trayFace(page) : handFace(page);
const start = pageData("drill-start");
const token = root.querySelector("[name=csrfmiddlewaretoken]").value;
const queue = new CardQueue(root.dataset.url, token, start);
const showMastery = start.map.length
  ? drawMap(document.getElementById("mastery"), start.map)
  : null;
const tally = { right: 0, asked: 0, streak: 0 };
/** The card that awaits an answer. @type {FlashCard | undefined} */
let asking;
let lastTap = -Infinity;

/** @param {string} [preface] for a screen reader to say first */
function showCard(preface = "") {
  const hadFocus = root.contains(document.activeElement);
  asking = queue.current;
  page.next.hidden = true;
  face.show(asking);
  setText(page.title, asking?.title ?? gettext("Waiting for more cards…"));
  setText(page.note, asking?.note ?? "");
  page.note.hidden = !asking?.note;
  setText(page.spoken, `${preface} ${asking ? question(asking) : page.title.textContent}`);
  const focused = document.activeElement;
  if (hadFocus && (focused.disabled || !page.answers.contains(focused) || !focused.offsetParent)) {
    page.answers.focus({ preventScroll: true });
  }
}

const question = (/** @type {FlashCard} */ card) =>
  [card.note, card.title, face.spoken(card)].filter(Boolean).join(". ");

function answer(/** @type {string} */ action) {
  const card = asking;
  const chosen = card.options.find((option) => option.action === action);
  const verdict = showVerdict(card, chosen);
  queue.answer(chosen.right);
  keepScore(chosen.right);
  if (chosen.right) return showCard(verdict);
  asking = undefined;
  face.showAnswer?.();
  setText(page.spoken, verdict);
  page.next.hidden = false;
  page.next.focus({ preventScroll: true });
  // The right action stays lit, and goes on as Next does.
  for (const button of page.answers.querySelectorAll("button")) {
    button.disabled = button.dataset.action !== card.answer;
    button.classList.toggle("control--best", !button.disabled);
  }
}

/** @type {(card: FlashCard, chosen: Option) => string} gives the same in words */
function showVerdict(card, chosen) {
  const { options, answer: best } = card;
  const { words } = chosen.right ? chosen : options.find(({ action }) => action === best);
  const mark = chosen.right ? RIGHT : WRONG;
  const says = face.lesson(card, words);
  const valued = options.filter(({ worth }) => worth);
  page.verdict.dataset.right = chosen.right;
  page.says.replaceChildren(
    element("b", chosen.right ? "won" : "lost", icon(chosen.right ? "check" : "close"), mark),
    ` ${says}`,
  );
  page.worth.replaceChildren(
    ...valued.map((option) =>
      element(option.action === best ? "b" : "span", "", `${option.words} ${option.worth} `),
    ),
  );
  return `${mark} ${says} ${valued.map((each) => `${each.words} ${each.worth}.`).join(" ")}`;
}

function keepScore(/** @type {boolean} */ right) {
  tally.asked += 1;
  if (right) tally.right += 1;
  tally.streak = right ? tally.streak + 1 : 0;
  // Translators: Correct answers in a drill, such as "7 of 9 right". Keep it short.
  const score = ngettext(
    "%(right)s of %(count)s right",
    "%(right)s of %(count)s right",
    tally.asked,
    { right: tally.right },
  );
  // Translators: Correct answers, one after another. Keep it short.
  const streak = ngettext("%(count)s in a row", "%(count)s in a row", tally.streak);
  page.score.replaceChildren(element("span", "", score));
  if (tally.streak > 2) page.score.append(element("span", "", ` ${streak}`));
}

root.addEventListener("click", ({ target, detail, timeStamp }) => {
  const button = target.closest("button");
  if (!button || (detail && timeStamp - lastTap < DOUBLE_TAP_MS)) return;
  if (detail) lastTap = timeStamp;
  if (asking) answer(button.dataset.action);
  else showCard();
});

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || !event.key) return;
  if (event.repeat && root.contains(event.target) && event.key === "Enter") event.preventDefault();
  if (event.repeat || event.target.closest("select, input:not([type=checkbox])")) return;
  const isOwn =
    event.key === "Enter"
      ? !event.target.closest("a, button, summary")
      : !getPreference("noShortcuts");
  const button = [...root.querySelectorAll("button:enabled")].find(
    (each) => each.getAttribute("aria-keyshortcuts") === keyOf(event) && each.offsetParent,
  );
  if (!(isOwn && button)) return;
  event.preventDefault();
  button.click();
});

queue.onTrouble = (words) => setText(page.trouble, words);
queue.onNews = ({ mastery }) => {
  showMastery?.(mastery);
  if (!asking && page.next.hidden) showCard();
};
showMastery?.(start.mastery);
showCard();
document
  .querySelector(".drill-topics [aria-current]")
  .scrollIntoView({ block: "nearest", inline: "center" });
// On a phone on its side, the hand and the buttons start below the screen.
root.scrollIntoView({ block: "nearest" });
