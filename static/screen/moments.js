/** Announces what has just happened, one thing at a time: a banner, and the sound of that name. */

import { element } from "../js/dom.js";
import { emblemOf } from "../js/emblems.js";
import { play } from "../js/sound.js";
import { part } from "./frame.js";

/**
 * @typedef {object} Moment
 * @property {import("../js/sound.js").Sound} kind
 * @property {string} [heading] with none, it is only heard: the scene itself shows it
 * @property {string} [note]
 * @property {number[]} [players] whose emblems stand beside the heading
 * @property {Element} [more] a list under the heading
 * @property {boolean} [changesScene] it fills the screen, and makes any other news stale
 * @property {number} [ms]
 */

const USUAL_MS = 2800;
const MOST_EMBLEMS = 5;
const FADE_MS = 250;

/** @type {Moment[]} */
let waiting = [];
let timer = 0;

export function announce(/** @type {Moment} */ moment) {
  if (moment.changesScene) {
    clearTimeout(timer);
    waiting = [moment];
    return showNext();
  }
  if (!moment.heading) return play(moment.kind);
  // Only the latest leader is still true.
  waiting = [...waiting.filter(({ kind }) => kind !== "leader" || moment.kind !== kind), moment];
  if (!timer) showNext();
}

function showNext() {
  const moment = waiting.shift();
  timer = 0;
  part.moments.replaceChildren();
  if (!moment) return;
  play(moment.kind);
  if (!moment.heading) return;
  const { ms = USUAL_MS } = moment;
  const banner = bannerOf(moment);
  part.moments.append(banner);
  banner.animate({ opacity: [1, 0] }, { delay: ms - FADE_MS, duration: FADE_MS, fill: "forwards" });
  timer = setTimeout(showNext, ms);
}

function bannerOf(/** @type {Moment} */ moment) {
  const { kind, heading = "", note, players = [], more, changesScene } = moment;
  const words = element("div", "moment__words", element("strong", "", heading));
  if (more) words.append(more);
  if (note) words.append(element("p", "", note));
  const emblems = players.slice(0, MOST_EMBLEMS).map(emblemOf);
  const banner = element("div", `moment moment--${changesScene ? "whole" : "band"}`);
  banner.append(...emblems, words);
  banner.dataset.moment = kind;
  banner.style.setProperty("--letters", String(heading.length));
  return banner;
}
