/** Places, gaps and rounds in plain words. */

import { formatChips } from "../js/chips.js";
import { isolateRightToLeft, nameIn } from "../play/names.js";

/** @import {Board, Entrant, TournamentTable} from "./board.js" */

const ORDINALS = new Intl.PluralRules("en", { type: "ordinal" });
const SUFFIXES = { one: "st", two: "nd", few: "rd", other: "th" };
const LIST = new Intl.ListFormat("en-GB");
const MOST_NAMED = 7;

export const ordinal = (/** @type {number} */ place) => place + SUFFIXES[ORDINALS.select(place)];

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

export const nameOf = (/** @type {Entrant} */ { name, number }) =>
  isolateRightToLeft(name) + number;

const allNamesOf = (/** @type {Entrant[]} */ entrants) => LIST.format(entrants.map(nameOf));

/** "Ann and Bo" or, where there is no room for them all, "12 players". @param {Entrant[]} entrants */
export const namesOf = (entrants) =>
  entrants.length > MOST_NAMED ? counted(entrants.length, "player") : allNamesOf(entrants);

export const tableName = (/** @type {TournamentTable} */ table) =>
  table.final ? "The final" : `Table ${table.number}`;

/** The round in hand, as "7 of 12". @param {TournamentTable} table */
export const roundOf = ({ played, rounds }) => `${Math.min(played + 1, rounds)} of ${rounds}`;

/** "3rd", or "Joint 3rd". @type {(board: Board, entrant: Entrant) => string} */
export function placeOf({ standings }, { place }) {
  const shared = standings.filter((each) => each.place === place).length > 1;
  return `${shared ? "Joint " : ""}${ordinal(place)}`;
}

/** The gap to the final, or else to the leader. @type {(board: Board, me: Entrant) => string} */
export function gapOf({ cut, hasResults }, { toFinal, toLeader, status }) {
  if (status === "no_show") return "Play a hand to be ranked";
  if (!hasResults) return cut ? `Top ${cut} reach the final` : "Most chips wins";
  if (toFinal === 0) return "Level at the cut";
  if (toFinal > 0) return `${formatChips(toFinal)} above the cut`;
  if (toFinal < 0) return `${formatChips(-toFinal)} short of the final`;
  if (toLeader > 0) return `Leading by ${formatChips(toLeader)}`;
  return toLeader < 0 ? `${formatChips(-toLeader)} behind the leader` : "Level for the lead";
}

/** Whom a table is waiting for, or "". @param {import("../play/types.js").View} view */
export function callOf({ phase, seats, awaited, turn }) {
  const waitingFor = seats.filter(({ seat }) =>
    turn ? seat === turn.seat : awaited.includes(seat),
  );
  if (!waitingFor.length) return "";
  const who = waitingFor.length > 1 ? `${waitingFor.length} players` : nameIn(waitingFor[0], seats);
  return `${who} to ${phase === "betting" ? "bet" : "play"}`;
}

/** "Ann wins", or "Ann and Bo share first place". @param {Board} board */
export function winnersOf({ standings }) {
  const winners = standings.filter(({ place }) => place === 1);
  if (winners[0].status === "no_show") return "Nobody played";
  return `${allNamesOf(winners)} ${winners.length > 1 ? "share first place" : "wins"}`;
}

const TIE_BREAKS = { recent: "for having been ahead most recently", draw: "by a random draw" };

/** Who tied for the last seats in the final and what decided it, or "". @param {Board} board */
export function tieOf({ about: { tie }, standings }) {
  if (!tie) return "";
  const tied = standings.filter((each) => each.wonTie || tie.losers.includes(each.player));
  const outcomes = Object.entries(TIE_BREAKS).flatMap(([way, how]) => {
    const through = tied.filter(({ wonTie }) => wonTie === way);
    return through.length ? [`${allNamesOf(through)} went through ${how}.`] : [];
  });
  return `${namesOf(tied)} tied at the cut, on ${formatChips(tie.chips)} chips. ${outcomes.join(" ")}`;
}

/** @type {(board: Board, entrant: Entrant | undefined) => boolean} */
export const wasInTie = ({ about: { tie } }, entrant) =>
  Boolean(tie && entrant && (entrant.wonTie || tie.losers.includes(entrant.player)));

/** @type {Record<string, string>} */
const EARLY_ENDINGS = {
  host: "The host ended it early.",
  admin: "An admin ended it early.",
  expired: "It ended early, after a day’s pause.",
  only_bots: "It ended early, because only bots were left.",
};

/** Why the result is not that of a whole tournament, or "". @param {Board} board */
export function earlyEndOf({ about, standings }) {
  const byQualifying = about.has_final && !standings.some(({ finalist }) => finalist);
  const decider = byQualifying && "The final had no result, so qualifying decides.";
  return [EARLY_ENDINGS[about.ending], decider].filter(Boolean).join(" ");
}

/** How it is won, in a sentence. @param {Board} board */
export function formatOf({ about, stage }) {
  const start = `${counted(about.rounds, "round")}, from ${formatChips(about.chips)} chips each.`;
  const final = `the top ${about.final_seats} play a final of ${counted(about.final_rounds, "round")}.`;
  if (about.has_final) return `${start} Then ${final}`;
  const mayHaveOne = about.final_rounds && stage === "waiting";
  if (mayHaveOne) return `${start} With ${about.final_seats + 1} or more players, ${final}`;
  return `${start} Most chips wins.`;
}

/** @param {Board} board */
export function stageOf({ stage, paused, about, hasResults }) {
  if (paused) return "Paused";
  if (stage === "qualifying") return about.has_final ? "Qualifying" : "In play";
  if (stage === "finished") return hasResults ? "Finished" : "Closed";
  return stage === "final" ? "The final" : "Waiting to start";
}

/** "4:05 left", or "" if there is no time limit. @type {(board: Board, now: number) => string} */
export function timeLeft({ about, stage, paused }, now) {
  if (!(about.ends_at || about.time_up) || stage !== "qualifying" || paused) return "";
  const seconds = about.time_up ? 0 : Math.ceil((about.ends_at - now) / 1000);
  if (seconds <= 0) return "Time is up";
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")} left`;
}
