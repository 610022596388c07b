/** Places, gaps and rounds in plain words. */

import { CHIP, formatChips } from "../js/chips.js";
import { allOf, gettext, LOCALE, ngettext, pgettext, sentences } from "../js/language.js";
import { isolateRightToLeft, nameIn, shownName } from "../play/names.js";
import { personOf } from "./board.js";

/** @import {Board, Entrant, TournamentTable} from "./board.js" */

const ORDINALS = new Intl.PluralRules(LOCALE, { type: "ordinal" });
const MOST_NAMED = 7;

/** "3rd". The contexts are Unicode's classes of ordinals, of which most languages use only the last. */
export function ordinal(/** @type {number} */ place) {
  switch (ORDINALS.select(place)) {
    case "one":
      // Translators: A place in a ranking, as short as can be. French uses this form for 1. A
      // language that writes every place alike repeats its form for "ordinal: other".
      return pgettext("ordinal: one", "%(place)sst", { place });
    case "two":
      // Translators: Unless your language has a form for 2, repeat that for "ordinal: other".
      return pgettext("ordinal: two", "%(place)snd", { place });
    case "few":
      // Translators: Unless your language has a form for 3, repeat that for "ordinal: other".
      return pgettext("ordinal: few", "%(place)srd", { place });
    default:
      // Translators: A place in a ranking, with digits and for a player of any gender: "4th", "4.",
      // "4e". It stands alone on the podium, and fills `place` in "%(place)s of %(total)s".
      return pgettext("ordinal: other", "%(place)sth", { place });
  }
}

export const playerCount = (/** @type {number} */ count) =>
  ngettext("%(count)s player", "%(count)s players", count);

/** @type {(amount: number, blanks?: import("../js/language.js").Values) => string} */
export const chipCount = (amount, blanks) =>
  ngettext("%(count)s chip", "%(count)s chips", amount / CHIP, blanks);

export const nameOf = (/** @type {Entrant} */ { name, number }) =>
  isolateRightToLeft(shownName(name)) + number;

const allNamesOf = (/** @type {Entrant[]} */ entrants) => allOf(entrants.map(nameOf));

/** "Ann and Bo" or, where there is no room for them all, "12 players". @param {Entrant[]} entrants */
export const namesOf = (entrants) =>
  entrants.length > MOST_NAMED ? playerCount(entrants.length) : allNamesOf(entrants);

export const tableName = (/** @type {TournamentTable} */ { final, number }) =>
  final ? gettext("The final") : gettext("Table %(number)s", { number });

/** The round in hand. @param {TournamentTable} table */
export function roundOf({ played, rounds }) {
  // Translators: The round that a table has reached, in a small space: "7 of 12", or "7/12".
  return gettext("%(round)s of %(rounds)s", { round: Math.min(played + 1, rounds), rounds });
}

/** The gap to the final, or else to the leader. @type {(board: Board, me: Entrant) => string} */
export function gapOf({ cut, hasResults }, { toFinal, toLeader, status }) {
  // Translators: It shares one line of a phone with the round and the place. Keep it short.
  if (status === "no_show") return gettext("Play a hand to be ranked");
  if (!hasResults) {
    // Translators: Whoever ends with the most chips wins. Keep it short.
    if (!cut) return gettext("Most chips wins");
    // Translators: Keep it short.
    return ngettext("Top %(count)s reaches the final", "Top %(count)s reach the final", cut);
  }
  const chips = formatChips(Math.abs(toFinal ?? toLeader ?? 0));
  // Translators: The cut is the line in the standings above which players reach the final. Keep it short.
  if (toFinal === 0) return gettext("Level at the cut");
  // Translators: The player's lead, in chips, over the first who would miss the final. Keep it short.
  if (toFinal > 0) return gettext("%(chips)s above the cut", { chips });
  // Translators: The chips that the player lacks to reach the final. Keep it short.
  if (toFinal < 0) return gettext("%(chips)s short of the final", { chips });
  // Translators: Keep it short.
  if (toLeader > 0) return gettext("Leading by %(chips)s", { chips });
  // Translators: Keep it short.
  if (toLeader < 0) return gettext("%(chips)s behind the leader", { chips });
  // Translators: The player shares first place. Keep it short.
  return gettext("Level for the lead");
}

/** Whom a table is waiting for, or "". @param {import("../play/types.js").View} view */
export function callOf({ phase, seats, awaited, turn }) {
  const waitingFor = seats.filter(({ seat }) =>
    turn ? seat === turn.seat : awaited.includes(seat),
  );
  const count = waitingFor.length;
  if (!count) return "";
  const name = nameIn(waitingFor[0], seats);
  if (phase === "betting") {
    // Translators: The table is waiting for this player's bet.
    if (count === 1) return gettext("%(name)s to bet", { name });
    return ngettext("%(count)s player to bet", "%(count)s players to bet", count);
  }
  // Translators: It is this player's turn.
  if (count === 1) return gettext("%(name)s to play", { name });
  return ngettext("%(count)s player to play", "%(count)s players to play", count);
}

/** Who won. @type {(board: Board) => {heading: string, sentence: string}} */
export function winnersOf({ standings }) {
  const winners = standings.filter(({ place }) => place === 1);
  if (winners[0].status === "no_show")
    return { heading: gettext("Nobody played"), sentence: gettext("Nobody played.") };
  const names = allNamesOf(winners);
  if (winners.length > 1) {
    return {
      heading: gettext("%(names)s share first place", { names }),
      sentence: gettext("%(names)s share first place.", { names }),
    };
  }
  return {
    heading: gettext("%(name)s wins", { name: names }),
    sentence: gettext("%(name)s wins.", { name: names }),
  };
}

/** Who won most with fan chips, or "". @param {Board} board */
export function bestFanOf({ about: { best_fans: fans } }) {
  if (!fans.length) return "";
  const names = namesOf(fans.map(({ player, name }) => personOf([player, name])));
  const [{ net }] = fans;
  const title =
    fans.length === 1
      ? // Translators: A fan is out of the tournament, and bets behind those who are still in.
        gettext("Best fan: %(name)s", { name: names })
      : gettext("Best fans: %(names)s", { names });
  return net > 0 ? `${title} · ${formatChips(net, { signed: true })}` : title;
}

/** What follows the round in hand, or "". @param {{next_minimum?: number | null, knock_out?: boolean}} table */
export const pressureOf = ({ next_minimum: minimum, knock_out: knockOut }) =>
  sentences(
    knockOut && gettext("The smallest stack goes out after this round."),
    Boolean(minimum) &&
      gettext("Next round the minimum is %(chips)s.", { chips: formatChips(minimum) }),
  );

/** Who tied for the last seats in the final and what decided it, or "". @param {Board} board */
export function tieOf({ about: { tie }, standings }) {
  if (!tie) return "";
  const tied = standings.filter((each) => each.wonTie || tie.losers.includes(each.player));
  const names = namesOf(tied);
  const [recent, drawn] = ["recent", "draw"].map((way) =>
    tied.filter(({ wonTie }) => wonTie === way).map(nameOf),
  );
  return sentences(
    // Translators: They were level for the last seats in the final. `names` is a list, or "8 players".
    ngettext(
      "%(names)s tied at the cut, on %(count)s chip.",
      "%(names)s tied at the cut, on %(count)s chips.",
      tie.chips / CHIP,
      { names },
    ),
    recent.length === 1 &&
      // Translators: To the final, by a tie-break.
      gettext("%(name)s went through for having been ahead most recently.", {
        name: recent[0],
      }),
    recent.length > 1 &&
      gettext("%(names)s went through for having been ahead most recently.", {
        names: allOf(recent),
      }),
    drawn.length === 1 &&
      // Translators: To the final, by a tie-break.
      gettext("%(name)s went through by a random draw.", { name: drawn[0] }),
    drawn.length > 1 &&
      gettext("%(names)s went through by a random draw.", { names: allOf(drawn) }),
  );
}

/** @type {(board: Board, entrant: Entrant | undefined) => boolean} */
export const wasInTie = ({ about: { tie } }, entrant) =>
  Boolean(tie && entrant && (entrant.wonTie || tie.losers.includes(entrant.player)));

/** @type {Record<string, string>} */
const EARLY_ENDINGS = {
  // Translators: "It" is the tournament.
  host: gettext("The host ended it early."),
  // Translators: "It" is the tournament.
  admin: gettext("An admin ended it early."),
  // Translators: "It" is the tournament.
  expired: gettext("It ended early, after a day’s pause."),
  // Translators: "It" is the tournament.
  only_bots: gettext("It ended early, because only bots were left."),
};

/** Why the result is not that of a whole tournament, or "". @param {Board} board */
export function earlyEndOf({ about, standings }) {
  const byQualifying = about.has_final && !standings.some(({ finalist }) => finalist);
  return sentences(
    EARLY_ENDINGS[about.ending],
    byQualifying && gettext("The final had no result, so qualifying decides."),
  );
}

/** How it is played and won. @param {Board} board */
export function formatOf(board) {
  const chips = formatChips(board.about.chips);
  // Translators: Every player starts with this many chips.
  const start = ngettext(
    "%(count)s round, from %(chips)s chips each.",
    "%(count)s rounds, from %(chips)s chips each.",
    board.about.rounds,
    { chips },
  );
  const {
    min_doubles_every: every,
    knock_outs: knockOuts,
    rebuys,
    has_final: hasFinal,
  } = board.about;
  const mayHaveFinal = hasFinal || (board.stage === "waiting" && board.about.final_rounds > 0);
  return sentences(
    start,
    howItEnds(board),
    knockOuts &&
      mayHaveFinal &&
      gettext("The final loses its smallest stack every second round, until three are left."),
    every === 1 && gettext("The minimum bet doubles every round."),
    every > 1 &&
      ngettext(
        "The minimum bet doubles every %(count)s round.",
        "The minimum bet doubles every %(count)s rounds.",
        every,
      ),
    rebuys > 0 && gettext("If you go out early, you can start again once."),
  );
}

/** Why the reader is out, as a heading. @param {Entrant} entrant */
export function whyOut({ status, forcedOut }) {
  if (status === "left") return gettext("You left the tournament");
  if (forcedOut === "knock_out") return gettext("You were knocked out");
  return forcedOut ? gettext("You cannot cover the minimum") : gettext("You are out of chips");
}

function howItEnds(/** @type {Board} */ { about, stage }) {
  const { final_rounds: rounds, final_seats: seats, fewest_for_a_final: fewest } = about;
  if (about.has_final) {
    // Translators: `seats` is from 2 to 7.
    return ngettext(
      "Then the top %(seats)s play a final of %(count)s round.",
      "Then the top %(seats)s play a final of %(count)s rounds.",
      rounds,
      { seats },
    );
  }
  if (!rounds || stage !== "waiting") return gettext("Most chips wins.");
  // Translators: `fewest` is from 3 to 8, and `seats` from 2 to 7.
  return ngettext(
    "With %(fewest)s or more players, the top %(seats)s play a final of %(count)s round.",
    "With %(fewest)s or more players, the top %(seats)s play a final of %(count)s rounds.",
    rounds,
    { fewest, seats: Math.min(seats, fewest - 1) },
  );
}

/** @param {Board} board */
export function stageOf({ stage, paused, about, hasResults }) {
  if (paused) return pgettext("a tournament’s state", "Paused");
  if (stage === "waiting") return pgettext("a tournament’s state", "Waiting to start");
  if (stage === "final") return gettext("The final");
  if (stage === "finished") {
    if (hasResults) return pgettext("a tournament’s state", "Finished");
    // Translators: It ended with no result.
    return pgettext("a tournament’s state", "Closed");
  }
  // Translators: The stage before the final.
  if (about.has_final) return pgettext("a tournament’s state", "Qualifying");
  return pgettext("a tournament’s state", "In play");
}

/** "4:05 left", or "" if there is no time limit. @type {(board: Board, now: number) => string} */
export function timeLeft({ about, stage, paused }, now) {
  if (!(about.ends_at || about.time_up) || stage !== "qualifying" || paused) return "";
  const seconds = about.time_up ? 0 : Math.ceil((about.ends_at - now) / 1000);
  if (seconds <= 0) return gettext("Time is up");
  const time = [Math.floor(seconds / 60), String(seconds % 60).padStart(2, "0")].join(":");
  // Translators: Minutes and seconds: "4:05 left". Keep it short.
  return gettext("%(time)s left", { time });
}
