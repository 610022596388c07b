/** Asks for the count every few rounds, before a bet. */

import { element, parts } from "../../js/dom.js";
import { formatNumber, gettext, pgettext } from "../../js/language.js";
import { sleep } from "../../js/sleep.js";
import { SECOND_TAP_MS } from "../../play/second-tap.js";
import { post, setUpCountFields } from "./forms.js";
import { setUpInterlude } from "./interlude.js";
import { readCount, signed } from "./words.js";

/** @import {Session} from "../../play/session.js" */
/** @import {Choices} from "./choices.js" */
/** @import {CountFeed} from "./feed.js" */

const FEWEST_ROUNDS = 2;
const MOST_ROUNDS = 5;
const DECK = 52;

const roundsToWait = () =>
  FEWEST_ROUNDS + Math.floor(Math.random() * (MOST_ROUNDS - FEWEST_ROUNDS + 1));

/**
 * @param {HTMLDialogElement} dialog
 * @param {Session} session
 * @param {{url: string, choices: Choices, feed: CountFeed, deal: () => void}} counting
 * @returns {{isAsking: () => boolean, openIfDue: () => boolean}}
 */
export function setUpChecks(dialog, session, { url, choices, feed, deal }) {
  const form = dialog.querySelector("form");
  const { verdict, check, onward, trueField } = parts(dialog);
  let roundsLeft = roundsToWait();
  let round = 0;
  let openedAt = 0;
  setUpCountFields(form);

  session.on("event", ({ type }) => {
    if (type === "round_ended" && choices.mode === "ask") roundsLeft -= 1;
    if (type === "shoe_committed") roundsLeft = roundsToWait();
  });
  // The last round's cards are still to be counted, so the question waits for a move to bet.
  const openIfDue = setUpInterlude(dialog, session, { isDue, open, deal });

  function isDue() {
    const { view } = session;
    if (roundsLeft > 0 || choices.mode !== "ask" || view?.phase !== "betting") return false;
    return Boolean(choices.system && view.shoe.player_seeds);
  }

  function open() {
    roundsLeft = roundsToWait();
    round = session.view.round;
    openedAt = performance.now();
    form.reset();
    setResting(false);
    trueField.hidden = form.elements.true.disabled = !feed.newest.balanced;
    showAnswered(false);
    verdict.replaceChildren();
    dialog.showModal();
    if (matchMedia("(hover: hover)").matches) form.elements.running.select();
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (check.hidden) return dialog.close();
    // Enter, pressed twice on Ready, would answer a question that nobody has seen.
    const { value, defaultValue } = form.elements.running;
    if (value === defaultValue && event.timeStamp - openedAt < SECOND_TAP_MS) return;
    mark();
  });

  async function mark() {
    const asked = round;
    const fields = Object.fromEntries(
      [...new FormData(form)].map(([name, typed]) => [name, readCount(typed)]),
    );
    setResting(true);
    const { answer, problem } = await post(url, { round, ...fields });
    if (asked !== round) return; // on a slow line, the next question has come first
    verdict.replaceChildren(...(answer ? marked(answer) : [problem]));
    if (answer) {
      showAnswered(true);
      session.refresh();
      await sleep(SECOND_TAP_MS); // or a second press would close the verdict unread
    }
    setResting(false);
    (answer ? onward : check).focus();
  }

  function setResting(/** @type {boolean} */ resting) {
    check.disabled = onward.disabled = resting;
  }

  function showAnswered(/** @type {boolean} */ answered) {
    check.hidden = answered;
    onward.hidden = !answered;
  }

  return { isAsking: () => isDue() || (dialog.open && !check.hidden), openIfDue };
}

/** @param {{running: number, true: number, unseen: number, running_right: boolean, true_right: ?boolean}} answer */
function marked({ running, true: trueCount, unseen, running_right, true_right }) {
  const runningIs = gettext("The running count is %(value)s.", { value: signed(running) });
  const words = [markOf(running_right), " ", runningIs];
  if (true_right === null) return words;
  // Translators: %(decks)s always has one decimal place, such as 3.5.
  const trueIs = gettext("With %(decks)s decks left, the true count is %(value)s.", {
    decks: formatNumber(unseen / DECK, { places: 1 }),
    value: signed(trueCount, 1),
  });
  return [...words, element("br"), markOf(true_right), " ", trueIs];
}

const markOf = (/** @type {boolean} */ right) =>
  right
    ? element("b", "won", pgettext("answer", "Right."))
    : element("b", "lost", pgettext("answer", "No."));
