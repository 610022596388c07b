/** Which of the coach's remarks on a round to show. */

/**
 * The room's answer, as docs/developers/http.md describes it.
 * @typedef {object} Advice
 * @property {number} [decision] if it is open
 * @property {string} text
 * @property {string} best
 * @property {Record<string, number>} values
 * @property {Record<string, "best" | "fine_point" | "mistake">} verdicts
 * @property {Record<string, number>} costs
 */
/** @typedef {Pick<Advice, "text" | "verdicts" | "costs"> & {chosen: string}} Made */

/**
 * The remark on the costliest mistake, and on a bet that departs from the ramp. A round with neither
 * gets its costliest fine point, or "".
 * @param {Made[]} made
 * @param {{text: string, brief: string}} [bet] both are empty if it kept to the ramp
 */
export function roundRemark(made, bet) {
  const spoken = made.filter(({ text }) => text);
  spoken.sort((a, b) => b.costs[b.chosen] - a.costs[a.chosen]);
  const mistake = spoken.find(({ verdicts, chosen }) => verdicts[chosen] === "mistake");
  if (mistake) return bet?.brief ? `${mistake.text} ${bet.brief}` : mistake.text;
  return bet?.text || (spoken[0]?.text ?? "");
}
