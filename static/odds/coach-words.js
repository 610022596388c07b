/** What the coach says. Each line fits a small phone. */

import { CHIP, formatChips } from "../js/chips.js";

/**
 * The room's answer, as docs/developers/http.md describes it.
 * @typedef {object} Advice
 * @property {number} [decision] if it is open
 * @property {string} [chosen] if it has been made
 * @property {string} hand as the chart knows it, such as "12 v 4"
 * @property {string} cards such as "10,2 v 4"
 * @property {string} best
 * @property {string} chart
 * @property {Record<string, number>} values
 * @property {Record<string, "best" | "fine_point" | "mistake">} verdicts
 * @property {Record<string, number>} costs
 * @property {string} [counting] the system, at a practice table where one is in use
 * @property {?string} [index] the departure from the chart that the count calls for
 */
/** @typedef {{mistake: boolean, cost: number, text: string}} Remark */

const NAMES = { decline: "play on", insure: "insurance" };
const VERBS = { decline: "play on with", split: "split", surrender: "surrender" };
const nameOf = (/** @type {string} */ action) => NAMES[action] ?? action;
const signed = (/** @type {number} */ amount) => formatChips(amount, { signed: true });
const chips = (/** @type {number} */ amount) =>
  `${formatChips(amount)} ${amount === CHIP ? "chip" : "chips"}`;

/** Like "stand on 12 v 4" or "split a pair of 8s v 6". */
const play = (/** @type {string} */ action, /** @type {string} */ hand) =>
  `${VERBS[action] ?? `${action} on`} ${hand}`;

/** @param {Advice} advice */
export function recommendation({ best, chart, cards, values, index }) {
  if (index) return `Coach: ${nameOf(best)}. The index is to ${index}`;
  if (best !== chart) {
    return `Coach: the chart says ${nameOf(chart)}. Fine point: ${play(best, cards)}`;
  }
  if (best === "decline" && !("surrender" in values)) {
    if (!values.insure) return "Coach: no insurance. It is a close call";
    return `Coach: insurance loses ${chips(-values.insure)} on average`;
  }
  const value = values[best];
  const worth = value
    ? `${value > 0 ? "wins" : "loses least,"} ${chips(Math.abs(value))}`
    : "breaks even";
  return `Coach: ${nameOf(best)}. It ${worth} on average`;
}

/** @param {Advice} advice */
export const notes = ({ values }) =>
  Object.fromEntries(Object.entries(values).map(([action, value]) => [action, signed(value)]));

/**
 * What to say once a choice is made: nothing, if it was the best.
 * @param {Advice} advice
 * @param {string} chosen
 * @returns {Remark | null}
 */
export function remarkOn({ best, chart, hand, cards, verdicts, costs, counting, index }, chosen) {
  const cost = costs[chosen];
  if (verdicts[chosen] === "fine_point") {
    const gain = cost ? `gains ${chips(cost)}` : "is a shade better";
    return { mistake: false, cost, text: `No mistake. Fine point: ${play(best, cards)} ${gain}` };
  }
  if (verdicts[chosen] !== "mistake") return null;
  const choice = chosen === "decline" ? "Playing on" : `Your ${nameOf(chosen)}`;
  const loss = cost ? `${choice} cost ${chips(cost)}` : "A close call";
  let text = `Coach: ${play(chart, hand)}. ${loss}`;
  if (index) text = `Coach: ${chart === "insure" ? "" : `on ${hand}, `}${index}. ${loss}`;
  else if (chosen === "insure") {
    const lesson = counting ? "the count is too low to insure" : "never insure";
    text = `Coach: ${lesson}. It cost ${chips(cost)} on average`;
  }
  return { mistake: true, cost, text };
}

/**
 * The remark to keep. Any mistake comes before a fine point.
 * @param {Remark | null} kept
 * @param {Remark | null} next
 */
export function costlier(kept, next) {
  if (!kept || !next) return kept ?? next;
  if (kept.mistake !== next.mistake) return kept.mistake ? kept : next;
  return next.cost > kept.cost ? next : kept;
}
