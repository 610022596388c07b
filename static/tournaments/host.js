/** The host's controls, from tournaments/host.html. They come and go as the host changes. */

import { element, parts, redraw, setText } from "../js/dom.js";
import { gettext, LOCALE } from "../js/language.js";
import { reasonFor, UNREACHABLE } from "../js/refusals.js";
import { shownName } from "../play/names.js";
import { confirmFirst } from "../play/panels/confirm.js";
import { nameOf } from "./words.js";

/** @import {Chat} from "../play/panels/chat.js" */
/** @import {Feed} from "./feed.js" */

// Translators: A button that cancels a tournament before its start.
const CALL_OFF = gettext("Call it off");
const NEEDS_TWO = gettext("It takes two players to start.");
const NEEDS_A_PERSON = gettext(
  "Bots do not play by themselves. Join, or wait for someone who will.",
);

/** What to ask first, by the button's name. @type {Record<string, (name: string) => any>} */
const QUESTIONS = {
  end: () => ({
    title: gettext("End the tournament now?"),
    text: gettext(
      "Hands in play are void, and the ranking as it stands is the result. This cannot be undone.",
    ),
    // Translators: A button that ends the tournament.
    action: gettext("End it"),
  }),
  remove: (name) => ({
    title: gettext("Remove %(name)s?", { name }),
    text: gettext(
      "Their name and their messages leave every screen, and Play again leaves them out. They can go on watching.",
    ),
    action: gettext("Remove"),
  }),
  handOver: (name) => ({
    title: gettext("Make %(name)s the host?", { name }),
    text: gettext("They get these controls, and you lose them."),
    // Translators: A button that makes another player the host.
    action: gettext("Hand over"),
  }),
};

/**
 * @param {HTMLFormElement} form
 * @param {Feed} feed
 * @param {number | null} player
 * @param {Chat} chat
 */
export function setUpHost(form, feed, player, chat) {
  const { running, start, startNote, pause, resume, more, end, hostProblem } = parts(form);
  const { manage, chosen, remove, letBack, handOver, clubNote, newName, rename } = parts(form);
  let sending = false;

  function draw() {
    const { about, stage, paused, standings } = feed.board;
    const waiting = stage === "waiting";
    const focused = document.activeElement;
    const over = stage === "finished";
    form.hidden = about.host !== player || (over && !feed.board.hasResults);
    running.hidden = end.hidden = over;
    setText(
      more,
      over
        ? gettext("Rename, remove someone, or hand over")
        : gettext("Rename, remove someone, hand over, or end"),
    );
    if (newName.defaultValue !== about.name) newName.value = newName.defaultValue = about.name;
    start.hidden = !waiting;
    const onlyBots = standings.every((each) => each.bot);
    start.disabled = standings.length < about.fewest || onlyBots;
    setText(startNote, onlyBots && standings.length ? NEEDS_A_PERSON : NEEDS_TWO);
    startNote.hidden = !(waiting && start.disabled);
    pause.hidden = waiting || paused;
    resume.hidden = !paused;
    setText(end, waiting ? CALL_OFF : gettext("End now"));
    if (form.contains(focused) && form.hidden) {
      Object.assign(form.closest("dialog, main"), { tabIndex: -1 }).focus({ preventScroll: true });
    } else if (form.contains(focused) && focused.hidden) (paused ? resume : pause).focus();
    if (!form.hidden) drawPeople(about.barred);
  }

  /** The entrants, and anyone who chats without having entered. */
  function removable() {
    const { board } = feed;
    const onlookers = chat.speakers.filter(
      (each) => !board.entrant(each.player) && !board.hasRemoved(each.player),
    );
    return [...board.standings, ...onlookers.map((each) => ({ ...each, bot: false }))];
  }

  const chosenPerson = () => removable().find((each) => String(each.player) === chosen.value);

  function drawPeople(/** @type {[number, string][]} */ barred) {
    const choices = [
      ...removable()
        .filter((each) => each.player !== player)
        .map((each) => [
          each.player,
          each.bot ? gettext("%(name)s (bot)", { name: nameOf(each) }) : nameOf(each),
        ])
        .sort(([a, one], [b, other]) => one.localeCompare(other, LOCALE) || a - b),
      ...barred.map(([id, name]) => [id, gettext("%(name)s (removed)", { name: shownName(name) })]),
    ];
    const { value } = chosen;
    redraw(chosen, choices, () =>
      [["", gettext("Choose a player")], ...choices].map(([id, name]) =>
        Object.assign(element("option", "", name), { value: id, selected: String(id) === value }),
      ),
    );
    const entrant = feed.board.entrant(Number(chosen.value));
    manage.hidden = !choices.length;
    letBack.hidden = !barred.some(([id]) => String(id) === chosen.value);
    remove.hidden = !letBack.hidden;
    clubNote.hidden = !feed.board.about.cannot_remove.includes(entrant?.player);
    remove.disabled = !chosenPerson() || !clubNote.hidden;
    handOver.disabled = !entrant || entrant.bot;
  }

  async function send(/** @type {HTMLButtonElement} */ button) {
    const person = chosenPerson();
    const fields = { player: chosen.value, name: newName.value };
    const question = QUESTIONS[button.dataset.part]?.(person && nameOf(person));
    if (question && !(await confirmFirst(question))) return;
    sending = true;
    setText(hostProblem, await post(form, button.formAction, fields));
    sending = false;
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (!sending) send(event.submitter);
  });
  newName.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault(); // or the form's first button would start the tournament
    if (!event.isComposing) form.requestSubmit(rename);
  });
  chosen.addEventListener("change", draw);
  chat.addEventListener("change", draw);
  feed.watch(draw);
}

/**
 * @param {HTMLFormElement} form for its token
 * @param {string} url
 * @param {Record<string, string>} [fields]
 * @returns {Promise<string>} why it was refused, or ""
 */
export function post(form, url, fields = {}) {
  const token = form.elements.csrfmiddlewaretoken.value;
  const body = new URLSearchParams({ csrfmiddlewaretoken: token, ...fields });
  return fetch(url, { method: "POST", body, headers: { Accept: "text/plain" } }).then(
    (response) => (response.ok ? "" : reasonFor(response)),
    () => UNREACHABLE,
  );
}
