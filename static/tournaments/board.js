/** What the tournament's socket sends (see tournaments/pages/parts.py), joined up for looking things up. */

/**
 * @typedef {{slug: string, number: number, played: number, rounds: number, done: boolean,
 *   final: boolean, minimum: number | null, next_minimum: number | null,
 *   knock_out: boolean}} TournamentTable
 *
 * @typedef {object} Entrant
 * @property {number} player
 * @property {string} name
 * @property {string} number " #12" if someone else has the name, or else ""
 * @property {boolean} bot
 * @property {number} place
 * @property {number} chips in hundredths
 * @property {number} rounds
 * @property {TournamentTable | undefined} table where they are playing now
 * @property {"waiting" | "playing" | "done" | "out" | "left" | "no_show"} status
 * @property {boolean} finalist
 * @property {number | null} toFinal chips above the cut or, if negative, below it
 * @property {number | null} toLeader the leader's lead or, if negative, chips behind them
 * @property {"recent" | "draw" | null} wonTie how they got the last seat in the final
 * @property {"knock_out" | "minimum" | null} forcedOut the rule that put them out with chips left
 * @property {number} rebuys
 * @property {TournamentTable | undefined} rebuyAt where they may start again, while they are out
 */

export class Board {
  /** @param {{about: Record<string, any>, people: any[][], tables: TournamentTable[], standings: any[][]}} parts */
  constructor({ about, people, tables, standings }) {
    /** @type {string} */
    this.slug = about.slug;
    /** @type {"waiting" | "qualifying" | "final" | "finished"} What a pause interrupts. */
    this.stage = about.stage;
    this.paused = about.state === "paused";
    this.about = about;
    this.tables = tables;
    const known = new Map(people.map((row) => [row[0], personOf(row)]));
    /** In order of place or, before the start, of arrival. @type {Entrant[]} */
    this.standings = standings.map(([player, place, chips, rounds, at, ...rest]) => {
      const [status, finalist, toFinal, toLeader, wonTie, forcedOut, rebuys, own] = rest;
      const table = tables.find((each) => each.number === at);
      const rebuyAt = tables.find((each) => each.number === own);
      const standing = { place, chips, rounds, table, status, finalist, toFinal, toLeader, wonTie };
      return { ...known.get(player), ...standing, forcedOut, rebuys, rebuyAt };
    });
  }

  entrant(/** @type {number | null} */ player) {
    return this.standings.find((each) => each.player === player);
  }

  /** Someone who was removed is not in the standings. @param {number | null} player */
  hasRemoved(player) {
    return this.about.removed.includes(player);
  }

  /** Whether they get fan chips, to bet behind those still playing. @param {number | null} player */
  isFan(player) {
    const me = this.entrant(player);
    if (!me || !this.about.fans) return false;
    return this.stage === "final"
      ? !me.finalist || isOut(me)
      : this.stage === "qualifying" && isOut(me);
  }

  mayTakeOver(/** @type {number | null} */ player) {
    return this.about.host_gone && this.about.host !== player && Boolean(this.entrant(player));
  }

  get url() {
    return tournamentUrl(this.slug);
  }

  get final() {
    return this.tables.find((table) => table.final);
  }

  get qualifying() {
    return this.tables.filter((table) => !table.final);
  }

  /** How many go through, while that is still to be settled. Otherwise 0. */
  get cut() {
    return this.about.line ?? 0;
  }

  /** Until a round is over everyone is level, and places say nothing. */
  get hasResults() {
    return this.standings.some((each) => each.rounds > 0);
  }
}

/** The number that tells namesakes apart is split off, so that a name can be cut short before it. */
export function personOf(/** @type {any[]} */ [player, label, bot]) {
  const number = label.endsWith(` #${player}`) ? ` #${player}` : "";
  return { player, name: label.slice(0, label.length - number.length), number, bot };
}

export const tournamentUrl = (/** @type {string} */ slug) => `/tournaments/${slug}/`;

export const tableUrl = (/** @type {TournamentTable} */ { slug }) => `/tables/${slug}/`;

/** Out of chips, or gone. @param {Entrant} entrant */
export const isOut = ({ status }) => ["out", "left"].includes(status);
