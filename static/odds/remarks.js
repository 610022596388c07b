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
 * @param {{text: string, cost: number}} [bet] a departure from a ramp, if it has words, is a mistake
 */
export function costliestRemark(made, bet) {
  const remarks = made.map(({ text, verdicts, costs, chosen }) => ({
    text,
    cost: costs[chosen],
    isMistake: verdicts[chosen] === "mistake",
  }));
  if (bet) remarks.push({ ...bet, isMistake: true });
  const spoken = remarks.filter(({ text }) => text);
  const mistakes = spoken.filter(({ isMistake }) => isMistake);
  return (mistakes.length ? mistakes : spoken).sort((a, b) => b.cost - a.cost)[0]?.text ?? "";
}
