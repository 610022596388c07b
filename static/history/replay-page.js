/** A round's page: the replay, its buttons and its keys. */

import { element, pageData, parts, redraw, setText } from "../js/dom.js";
import { learnEmblems } from "../js/emblems.js";
import { icon } from "../js/icons.js";
import { gettext, pgettext, sentences } from "../js/language.js";
import { tell } from "../play/commentary.js";
import { Felt } from "../play/felt/felt.js";
import { Replay } from "./replay.js";

/** @import {TableEvent} from "../play/types.js" */

// What the live table says in other ways than through its narrator.
const WORDS = {
  insurance_offered: gettext("Insurance is offered."),
  surrender_offered: gettext("Early surrender is offered."),
  peeked: gettext("The dealer has blackjack."),
};
const LABELS = {
  // Translators: As of a video. It must fit a small button.
  play: pgettext("replay", "Play"),
  // Translators: As of a video. It must fit a small button.
  pause: pgettext("replay", "Pause"),
  // Translators: As of a video. It must fit a small button.
  again: pgettext("replay", "Play again"),
};
const MOST_LINES = 2;

const round = pageData("replay-data");
// There is an event for each decision, and a lesson for each one that was a mistake.
for (const [place, event] of round.events.filter(({ type }) => type === "acted").entries()) {
  event.lesson = round.lessons[place];
}
learnEmblems(round.emblems);
const felt = new Felt(document.querySelector(".felt"), { player: round.player });
const replay = new Replay(felt, round);
const { caption, back, play, forward, position, count } = parts(
  document.getElementById("replay-controls"),
);

function words(/** @type {TableEvent} */ event) {
  // Told of everyone by name: "you have 990" would be news of long ago.
  return tell(event, round.start, { player: null, felt }) ?? WORDS[event.type];
}

function captionFor(/** @type {TableEvent[]} */ step) {
  if (!step.length) return gettext("The hands as they ended.");
  const lines = step.map(words).filter(Boolean);
  if (lines.length <= MOST_LINES) return sentences(...lines);
  return replay.position
    ? gettext("Every bet is settled. The results are below.")
    : gettext("The bets are down.");
}

replay.onChange = () => {
  const { end, playing } = replay;
  const at = replay.position;
  const label = playing ? LABELS.pause : at === end ? LABELS.again : LABELS.play;
  redraw(play, label, () => [icon(playing ? "pause" : "play"), label]);
  back.setAttribute("aria-disabled", String(at === 0));
  forward.setAttribute("aria-disabled", String(at === end));
  Object.assign(position, { max: end, value: at });
  setText(count, `${at} / ${end}`);
  const text = captionFor(replay.step);
  const lesson = replay.step.find((event) => event.lesson)?.lesson;
  const mistake = lesson && sentences(gettext("That was a mistake."), lesson);
  redraw(caption, [text, mistake], () =>
    mistake ? [`${text} `, element("span", "lost", mistake)] : [text],
  );
};

const stepBy = (/** @type {number} */ steps) => replay.goTo(replay.position + steps);
const KEYS = {
  ArrowLeft: () => stepBy(-1),
  ArrowRight: () => stepBy(1),
  " ": () => replay.playOrPause(),
};

back.addEventListener("click", KEYS.ArrowLeft);
forward.addEventListener("click", KEYS.ArrowRight);
play.addEventListener("click", KEYS[" "]);
position.addEventListener("input", () => replay.goTo(position.valueAsNumber));
document.addEventListener("keydown", (event) => {
  const modified = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
  const presses = event.key === " " && event.target.closest("button");
  if (!KEYS[event.key] || modified || presses) return;
  event.preventDefault();
  KEYS[event.key]();
});

replay.goTo(0);
// On a short screen the buttons would be below the fold.
if (!scrollY) document.getElementById("replay").scrollIntoView({ block: "nearest" });
