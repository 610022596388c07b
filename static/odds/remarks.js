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
 * The remark on the costliest choice, or "". Any mistake comes before a fine point.
 * @param {Made[]} made
 */
export function costliestRemark(made) {
  const remarked = made.filter(({ text }) => text);
  const mistakes = remarked.filter(({ verdicts, chosen }) => verdicts[chosen] === "mistake");
  const worst = mistakes.length ? mistakes : remarked;
  return worst.sort((a, b) => b.costs[b.chosen] - a.costs[a.chosen])[0]?.text ?? "";
}
