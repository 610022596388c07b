/** Each event at a table as a sentence, for the narrator and for a replay's captions. */

import { cardName } from "../js/cards.js";
import { formatChips } from "../js/chips.js";
import { gettext } from "../js/language.js";
import { seatAt } from "./felt/advance.js";
import { nameIn } from "./names.js";
import { ownSeats, resultPaidBy, spotsOf } from "./stakes.js";
import { handVerdict, spotName, total, verdict } from "./words.js";

/** @import {SeatResult, SideGames, TableEvent, View} from "./types.js" */

/** With no name, it is the reader who acted. @type {Record<string, (name: string) => string>} */
const DID = {
  hit: (name) =>
    // Translators: Past tense: took another card.
    name ? gettext("%(name)s hit.", { name }) : gettext("You hit."),
  stand: (name) =>
    // Translators: Took no more cards.
    name ? gettext("%(name)s stood.", { name }) : gettext("You stood."),
  double: (name) => (name ? gettext("%(name)s doubled.", { name }) : gettext("You doubled.")),
  split: (name) =>
    // Translators: Past tense: made a pair into two hands.
    name ? gettext("%(name)s split.", { name }) : gettext("You split."),
  surrender: (name) =>
    name ? gettext("%(name)s surrendered.", { name }) : gettext("You surrendered."),
  insure: (name) =>
    name ? gettext("%(name)s took insurance.", { name }) : gettext("You took insurance."),
  decline: (name) =>
    name ? gettext("%(name)s declined insurance.", { name }) : gettext("You declined insurance."),
  play_on: (name) => (name ? gettext("%(name)s played on.", { name }) : gettext("You played on.")),
};

/** Why the table made the move for them. @type {Record<string, (name: string) => string>} */
const FORCED = {
  clock: () => gettext("Time ran out."),
  leaving: (name) =>
    name ? gettext("%(name)s is leaving.", { name }) : gettext("You are leaving."),
};

/**
 * @param {TableEvent} event
 * @param {View} view
 * @param {{player: number | null, felt: {games: SideGames}}} reader
 * @returns {string | undefined}
 */
export function tell(event, view, { player, felt }) {
  const seat = seatAt(view, event.seat);
  const mine = (event.player ?? seat?.player) === player;
  const person = event.name ? { player: event.player, name: event.name } : seat;
  const name = person && !mine ? nameIn(person, view.seats) : "";
  const spot = mine && seat ? spotName(seat, spotsOf(view, player)) : "";
  const who = mine ? spot || gettext("You") : name || gettext("Dealer");
  switch (event.type) {
    case "sat":
    case "spot_added":
      return mine
        ? gettext("You took seat %(seat)s.", { seat: event.seat })
        : gettext("%(name)s took seat %(seat)s.", { name, seat: event.seat });
    case "left":
      return mine ? gettext("You left the table.") : gettext("%(name)s left the table.", { name });
    case "spot_dropped":
      // Translators: A player no longer has this extra seat.
      return gettext("Seat %(seat)s is given up.", { seat: event.seat });
    case "backers_changed": {
      const result = resultPaidBy(event, view, player) && ownSeats(view, player)[0].result;
      return result && [...handResults(result), ...roundTotal(event, view, player)].join(" ");
    }
    case "bet_changed":
      return betChanged(name, event.bet?.amount);
    case "shuffled":
      return gettext("The shoe is shuffled.");
    case "dealt":
    case "hole_shown": {
      const card = cardName(event.card);
      if (!event.card || event.shows.cards.length < 2) {
        // Translators: A card is dealt. "who" is a name, "You" or "Dealer".
        return gettext("%(who)s: %(card)s.", { who, card });
      }
      // Translators: For example "Dealer: King of hearts, Soft 17."
      return gettext("%(who)s: %(card)s, %(total)s.", { who, card, total: total(event.shows) });
    }
    case "side_bet_decided": {
      const { side_bet: game, hand, net } = event.result;
      const { title, hands } = felt.games[game];
      const values = { who, side_bet: title, hand: hands[hand], result: verdict(net) };
      // Translators: For example "Ann: Perfect Pairs, Mixed pair. Won 30."
      return gettext("%(who)s: %(side_bet)s, %(hand)s. %(result)s.", values);
    }
    case "peeked":
      return event.natural ? undefined : gettext("The dealer does not have blackjack.");
    case "turn_started":
      // Translators: It is now this player's turn.
      return mine ? undefined : gettext("%(name)s to play.", { name });
    case "acted": {
      // Where surrender is offered before the peek, declining is not only about insurance.
      const playedOn =
        event.action === "decline" && view.wording.topics.includes("surrender_before_peek");
      const move = DID[playedOn ? "play_on" : event.action](name);
      return event.by in FORCED ? `${FORCED[event.by](name)} ${move}` : move;
    }
    case "settled":
      if (mine) {
        const lines = [...handResults(event.result), ...roundTotal(event, view, player)];
        return (spot ? [`${spot}.`, ...lines] : lines).join(" ");
      }
      // Translators: For example "Ann: Won 50."
      return gettext("%(name)s: %(result)s.", { name, result: verdict(event.result.net) });
  }
}

/** @type {(name: string, stake?: number) => string} */
function betChanged(name, stake) {
  if (!stake) {
    return name
      ? gettext("%(name)s took the bet back.", { name })
      : gettext("You took the bet back.");
  }
  const amount = formatChips(stake);
  // Translators: Past tense.
  if (name) return gettext("%(name)s bet %(amount)s.", { name, amount });
  // Translators: Past tense.
  return gettext("You bet %(amount)s.", { amount });
}

/** @type {(result: SeatResult) => Generator<string>} */
function* handResults({ hands, insurance, insurance_net: insuranceNet }) {
  for (const hand of hands.filter(({ stake }) => stake)) {
    // Translators: For example "Won 50: 20 beats 18."
    yield gettext("%(result)s: %(why)s.", { result: handVerdict(hand), why: hand.why });
  }
  if (insurance) yield gettext("Insurance: %(result)s.", { result: verdict(insuranceNet) });
}

/** Nothing until the reader's last spot is paid.
 * @type {(event: TableEvent, view: View, player: number | null) => Generator<string>} */
function* roundTotal(event, view, player) {
  const result = resultPaidBy(event, view, player);
  if (!result) return;
  const { hands, net } = result;
  const [{ stack, insurance }] = ownSeats(view, player);
  if (hands.length > 1 || insurance || net !== hands[0].net) yield inAll(net);
  // Translators: The chips that the player now has.
  yield gettext("You have %(amount)s.", { amount: formatChips(stack) });
}

function inAll(/** @type {number} */ net) {
  const amount = formatChips(Math.abs(net));
  if (net > 0) return gettext("You won %(amount)s in all.", { amount });
  return net
    ? gettext("You lost %(amount)s in all.", { amount })
    : gettext("You broke even in all.");
}
