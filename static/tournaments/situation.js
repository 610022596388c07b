/** What is happening to one visitor, and what they should do next. */

import { formatChips } from "../js/chips.js";
import { gettext, ngettext, sentences } from "../js/language.js";
import { isolateRightToLeft, shownName } from "../play/names.js";
import { isOut } from "./board.js";
import { earlyEndOf, ordinal, tieOf, wasInTie, whyOut, winnersOf } from "./words.js";

/** @import {Board, Entrant} from "./board.js" */
/** @typedef {[title: string, text: string]} Situation */

/** @type {(board: Board, player: number | null) => Situation} */
export function situationOf(board, player) {
  const me = board.entrant(player);
  const isHost = player === board.about.host;
  if (board.stage === "finished") {
    const [title, text] = atTheEnd(board, me);
    return [title, sentences(text, board.hasResults && earlyEndOf(board))];
  }
  if (board.hasRemoved(player))
    return [
      gettext("The host removed you"),
      gettext("You cannot play in this one, but you can watch."),
    ];
  if (board.mayTakeOver(player)) return [gettext("The host has gone"), takeOverAdvice(board)];
  if (board.stage === "waiting") return beforeTheStart(board, me, isHost);
  const [title, text] = me ? asEntrant(board, me) : asOnlooker(board, isHost);
  const pause = isHost ? gettext("Play is paused.") : gettext("The host has paused play.");
  return [title, sentences(board.paused && pause, text)];
}

const fanChips = () => gettext("You have fan chips, to bet behind those still playing.");

function takeOverAdvice(/** @type {Board} */ { about, paused }) {
  const name = isolateRightToLeft(shownName(about.host_name));
  return paused
    ? gettext("%(name)s has been away for two minutes. You can take over, and resume play.", {
        name,
      })
    : gettext("%(name)s has been away for two minutes. You can take over, and start.", { name });
}

/** @type {(board: Board, me: Entrant | undefined, isHost: boolean) => Situation} */
function beforeTheStart({ about }, me, isHost) {
  const name = isolateRightToLeft(shownName(about.host_name));
  if (me) {
    const advice = isHost
      ? gettext("Press Start when everyone has come.")
      : gettext("Keep this page open. When %(name)s starts, it takes you to a table.", { name });
    // Translators: A heading: you have joined the tournament.
    return [gettext("You’re in"), advice];
  }
  if (isHost) {
    return [
      // Translators: A heading that tells the host to invite the players.
      gettext("Get everyone in"),
      gettext("Share the link, or put the big screen on a TV. You can play too, or just host."),
    ];
  }
  if (!about.joinable) {
    // Translators: "It" is the tournament.
    const title = gettext("It is full");
    return [title, gettext("You can still watch from this page.")];
  }
  return [
    // Translators: A heading that invites the visitor to enter a tournament.
    gettext("Join in"),
    gettext("%(name)s is hosting. It is blackjack for play money, and most chips wins.", { name }),
  ];
}

/** @type {(board: Board, isHost: boolean) => Situation} */
function asOnlooker({ about, stage, paused }, isHost) {
  if (isHost && paused) return [gettext("Paused"), gettext("Press Resume when everyone is ready.")];
  if (stage === "final") return [gettext("The final is on"), gettext("Anyone can watch it.")];
  if (isHost) {
    // Translators: A heading: the tournament is being played.
    const title = gettext("Under way");
    return [title, gettext("It runs to its end by itself. You can watch any table.")];
  }
  if (about.joinable) {
    return [
      gettext("There is still time to join"),
      gettext("You get full chips, and play the rounds that remain."),
    ];
  }
  return [
    gettext("Too late to join this one"),
    gettext("You can follow the standings here, and watch any table."),
  ];
}

/** @type {(board: Board, me: Entrant) => Situation} */
function asEntrant(board, me) {
  if (me.table) {
    const title = me.table.final
      ? gettext("You are through to the final")
      : gettext("You are at table %(number)s", { number: me.table.number });
    return [title, gettext("Taking you to your seat…")];
  }
  if (board.stage === "final") return outOfTheFinal(board, me);
  const result = gettext("Stay for the result.");
  if (me.rebuyAt) return [whyOut(me), gettext("You can start again, once, with half the chips.")];
  if (isOut(me)) {
    const watch = gettext("Stay here, and you will be taken to the final to watch.");
    return [
      whyOut(me),
      sentences(board.isFan(me.player) && fanChips(), board.cut ? watch : result),
    ];
  }
  const next = board.cut ? gettext("Stay here, and you will be taken to the final.") : result;
  if (me.status === "no_show")
    return [gettext("You did not play"), sentences(gettext("So you rank last."), next)];
  const { isShared, blanks } = placeOf(board, me);
  const place = isShared
    ? // Translators: `place` is like "3rd", and is shared with other players.
      gettext("For now you are joint %(place)s of %(total)s.", blanks)
    : // Translators: `place` is like "3rd".
      gettext("For now you are %(place)s of %(total)s.", blanks);
  const playing = board.qualifying.filter((table) => !table.done).length;
  const waiting = ngettext(
    "Waiting for %(count)s table.",
    "Waiting for %(count)s tables.",
    playing,
  );
  return [
    gettext("You finished with %(chips)s", { chips: formatChips(me.chips) }),
    sentences(place, gapSentence(me), playing > 0 && waiting, next),
  ];
}

function gapSentence(/** @type {Entrant} */ { toFinal, toLeader }) {
  const chips = formatChips(Math.abs(toFinal ?? toLeader ?? 0));
  if (toFinal === 0) return gettext("You are level at the cut.");
  if (toFinal > 0) return gettext("You are %(chips)s above the cut.", { chips });
  if (toFinal < 0) return gettext("You are %(chips)s short of the final.", { chips });
  if (toLeader > 0) return gettext("You lead by %(chips)s.", { chips });
  return toLeader < 0 && gettext("You are %(chips)s behind the leader.", { chips });
}

/** @type {(board: Board, me: Entrant) => Situation} */
function outOfTheFinal(board, me) {
  const { isShared, blanks } = placeOf(board, me);
  const place = isShared
    ? // Translators: `place` is like "3rd", and is shared with other players.
      gettext("You are joint %(place)s of %(total)s.", blanks)
    : // Translators: `place` is like "3rd".
      gettext("You are %(place)s of %(total)s.", blanks);
  return [
    isOut(me) ? whyOut(me) : gettext("You missed the final"),
    sentences(
      wasInTie(board, me) && tieOf(board),
      place,
      board.isFan(me.player) ? fanChips() : gettext("You can watch the final, chat and cheer."),
    ),
  ];
}

/** @type {(board: Board, me: Entrant | undefined) => Situation} */
function atTheEnd(board, me) {
  if (!board.hasResults)
    return [gettext("This tournament is closed"), gettext("It ended with no result.")];
  const [winners, count] = [winnersOf(board), board.standings.length];
  if (!me)
    return [
      winners.heading,
      ngettext("%(count)s player took part.", "%(count)s players took part.", count),
    ];
  if (me.status === "no_show") return [gettext("You did not play"), winners.sentence];
  if (count === 1) return [gettext("You won!"), gettext("You were the only player left.")];
  const { isShared, blanks } = placeOf(board, me);
  if (me.place === 1 && !isShared) {
    const beaten = ngettext(
      "You beat %(count)s other player.",
      "You beat %(count)s other players.",
      count - 1,
    );
    return [gettext("You won!"), beaten];
  }
  const title = isShared
    ? // Translators: `place` is like "3rd", and is shared with other players.
      gettext("You came joint %(place)s of %(total)s", blanks)
    : // Translators: `place` is like "3rd".
      gettext("You came %(place)s of %(total)s", blanks);
  return [title, winners.sentence];
}

/** @type {(board: Board, me: Entrant) => {isShared: boolean, blanks: {place: string, total: number}}} */
const placeOf = ({ standings }, { place }) => ({
  isShared: standings.filter((each) => each.place === place).length > 1,
  blanks: { place: ordinal(place), total: standings.length },
});
