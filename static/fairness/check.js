/** Checks a retired shoe: against its own seeds, and against what this browser remembers. */

import { cardName } from "../js/cards.js";
import { CHIP, formatChips } from "../js/chips.js";
import { allOf, gettext, ngettext } from "../js/language.js";
import { layOut } from "./dealing-order.js";
import { dealtText, earlierTableText, isOfEarlierTable } from "./memory.js";
import { commitmentOf, DECK, recompute } from "./shuffle.js";

/** @import {Deal, DealtRound} from "./dealing-order.js" */
/** @import {Memory} from "./memory.js" */

/**
 * @typedef {{version: number, decks: number, commitment: string, server_seed: string,
 *   player_seeds: string[], discards_reshuffled: number, dealt: string,
 *   rounds_dealt: DealtRound[]}} ShoeRecord
 * @typedef {{state: "pass" | "fail" | "note", title: string, text: string}} Finding
 */

/** @type {(state: Finding["state"]) => (title: string, text: string) => Finding} */
const finding = (state) => (title, text) => ({ state, title, text });
const [pass, fail, note] = ["pass", "fail", "note"].map(finding);

const named = (/** @type {string | undefined} */ card) =>
  card ? cardName(card) : gettext("No card");

/**
 * @param {ShoeRecord} record
 * @param {Memory | null} notes
 * @param {{created?: number, illegal?: string}} room when it says that the table was made, and the
 *   first round that it finds wrongly played or paid
 * @returns {{cards: string[], dealt: string[], deals: Deal[], findings: Finding[]}}
 */
export function checkShoe(record, notes, { created = 0, illegal = "" } = {}) {
  if (record.version !== 1) throw new RangeError(`Shuffle version ${record.version} is unknown.`);
  const cards = recompute(record);
  const dealt = record.dealt.split(" ").filter(Boolean);
  const deals = layOut(record.rounds_dealt);
  const replaced = isOfEarlierTable(notes, { commitment: record.commitment, created });
  const [memory, earlier] = replaced ? [null, notes.commitment] : [notes, notes?.earlier];
  const findings = [
    checkPromise(record),
    checkCards(record, cards, dealt, deals),
    illegal && fail(gettext("A round broke the rules"), illegal),
    earlier && note(gettext("Another table had this address"), earlierTableText(earlier)),
    checkCommitmentSeen(record, memory),
    checkSeeds(record, memory, deals),
    checkRoundsSeen(memory, deals),
    checkBackersPaid(memory, deals) ?? checkPayoutsSeen(memory, deals),
  ];
  return { cards, dealt, deals, findings: findings.filter(Boolean) };
}

/** @type {(record: ShoeRecord) => Finding} */
function checkPromise({ server_seed, commitment }) {
  const found = commitmentOf(server_seed);
  return found === commitment
    ? pass(
        gettext("The seed fits the commitment"),
        gettext("The server seed has the fingerprint that is on record."),
      )
    : fail(
        gettext("The seed does not fit the commitment"),
        gettext(
          "The server seed’s fingerprint is %(found)s, but the commitment is %(commitment)s.",
          { found, commitment },
        ),
      );
}

/** @type {(record: ShoeRecord, cards: string[], dealt: string[], deals: Deal[]) => ?Finding} */
function checkCards(record, cards, dealt, deals) {
  const wrong = (/** @type {string} */ text) =>
    fail(gettext("The cards are not those of the seeds"), text);
  const size = record.decks * DECK.length;
  let end = 1;
  for (const { round, start, order } of deals) {
    end = start + order.length;
    if (start <= size && size < end && start !== record.discards_reshuffled) {
      return wrong(
        gettext("The discards shuffled in round %(round)s were not those dealt before it.", {
          round: String(round.round),
        }),
      );
    }
    const odd = order.find(({ card, place }) => card !== cards[place]);
    if (odd) {
      return wrong(
        gettext(
          "Round %(round)s showed “%(shown)s” as card %(place)s, but the seeds give “%(due)s”.",
          {
            round: String(round.round),
            shown: named(odd.card),
            place: odd.place + 1,
            due: named(cards[odd.place]),
          },
        ),
      );
    }
  }
  const place = dealt.findIndex((card, index) => card !== cards[index]);
  if (place >= 0) {
    return wrong(
      gettext("The record has “%(shown)s” as card %(place)s, but the seeds give “%(due)s”.", {
        shown: named(dealt[place]),
        place: place + 1,
        due: named(cards[place]),
      }),
    );
  }
  if (!dealt.length && !deals.length) return null;
  if (dealt.length !== end) {
    return wrong(
      ngettext(
        "%(count)s card left the shoe, but its rounds account for %(dealt)s.",
        "%(count)s cards left the shoe, but its rounds account for %(dealt)s.",
        dealt.length,
        { dealt: end },
      ),
    );
  }
  return pass(
    gettext("The seeds give these very cards"),
    // Translators: "They" are the seeds.
    ngettext(
      "Shuffled again here, they give the burn card " +
        "and then the %(count)s card that was played, to the right hand.",
      "Shuffled again here, they give the burn card " +
        "and then the %(count)s cards that were played, each to the right hand.",
      end - 1,
    ),
  );
}

/** @type {(record: ShoeRecord, memory: Memory | null) => Finding} */
function checkCommitmentSeen({ commitment }, memory) {
  if (!memory) {
    return note(
      gettext("This browser remembers nothing of this shoe"),
      gettext(
        "It was not at the table, or its storage was cleared. So it has only the room’s word " +
          "that this commitment was shown before the bets, and that these hands were played.",
      ),
    );
  }
  const other = memory.commitment === commitment ? memory.changedTo : commitment;
  if (other) {
    return fail(
      gettext("The commitment changed"),
      gettext(
        "This browser first saw %(first)s, and later %(later)s. " +
          "That is innocent only if the room was reset or restored from a backup, " +
          "or moved another table to this address.",
        { first: memory.commitment, later: other },
      ),
    );
  }
  return memory.early
    ? pass(
        gettext("It is the commitment you saw"),
        gettext("This browser noted it before the first bets closed."),
      )
    : note(
        gettext("You joined after this shoe was shuffled"),
        gettext(
          "The commitment is the one you saw on arriving, so the cards were fixed from then on. " +
            "This browser cannot vouch for it before that.",
        ),
      );
}

/** @type {(record: ShoeRecord, memory: Memory | null, deals: Deal[]) => ?Finding} */
function checkSeeds({ player_seeds: seeds }, memory, [first]) {
  if (memory?.playerSeeds && String(memory.playerSeeds) !== String(seeds)) {
    const seen = memory.playerSeeds.length
      ? gettext("At the table, this browser saw: %(seeds)s.", { seeds: allOf(memory.playerSeeds) })
      : gettext("At the table, this browser saw no seeds.");
    return fail(gettext("The players’ seeds changed"), seen);
  }
  const bet = memory?.bet;
  if (bet && seeds.includes(bet.seed)) {
    return pass(
      gettext("Your seed is in the shuffle"),
      gettext("You sent %(seed)s with your bet.", { seed: bet.seed }),
    );
  }
  if (!first) return null;
  if (bet && first.round.seats.some(({ player }) => player === bet.player)) {
    return fail(
      gettext("Your seed was left out"),
      gettext(
        "You sent %(seed)s with your bet in round %(round)s. " +
          "Unless you then changed that bet in another browser, it should be among the seeds.",
        { seed: bet.seed, round: String(bet.round) },
      ),
    );
  }
  if (!seeds.length) {
    return note(
      gettext("No player added a seed"),
      gettext("The room’s own seed decided this shuffle alone."),
    );
  }
  return (
    memory &&
    note(
      gettext("No seed of yours is known in this shoe"),
      gettext(
        "Seeds come only from a shoe’s first round, and this browser noted no bet that stood in it.",
      ),
    )
  );
}

/** @type {(memory: Memory | null, deals: Deal[]) => ?Finding} */
function checkRoundsSeen(memory, deals) {
  const seen = Object.entries(memory?.rounds ?? {});
  const claimed = new Map(deals.map(({ round, order }) => [String(round.round), dealtText(order)]));
  const [odd] = seen.find(([round, cards]) => claimed.get(round) !== cards) ?? [];
  if (odd) {
    return fail(
      gettext("The record is not what you saw"),
      gettext(
        "This browser saw round %(round)s dealt with other cards than the room now reports.",
        { round: odd },
      ),
    );
  }
  if (!seen.length) return null;
  return pass(
    gettext("They are the cards you saw"),
    ngettext(
      "This browser watched %(seen)s of %(count)s round being dealt, " +
        "and the record agrees card for card.",
      "This browser watched %(seen)s of %(count)s rounds being dealt, " +
        "and the record agrees card for card.",
      deals.length,
      { seen: seen.length },
    ),
  );
}

/**
 * A backer who leaves or sits down during a round is paid out of sight, so the record may have more.
 * @type {(memory: Memory | null, deals: Deal[]) => ?Finding}
 */
function checkBackersPaid(memory, deals) {
  for (const { round, payouts } of deals.map((deal) => deal.round)) {
    for (const { seat, behind = [] } of payouts ?? []) {
      const recorded = behind.map((net) => Math.round(net * CHIP));
      for (const seen of memory?.behind?.[round]?.[seat] ?? []) {
        if (!recorded.includes(seen)) {
          return fail(
            gettext("A payout is not what you saw"),
            gettext(
              "In round %(round)s this browser saw a bet behind seat %(seat)s paid %(seen)s, " +
                "but the record has no such payout.",
              { round: String(round), seat, seen: formatChips(seen, { signed: true }) },
            ),
          );
        }
        recorded.splice(recorded.indexOf(seen), 1);
      }
    }
  }
  return null;
}

/** @type {(memory: Memory | null, deals: Deal[]) => ?Finding} */
function checkPayoutsSeen(memory, deals) {
  const compared = deals.flatMap(({ round: { round, payouts } }) =>
    (payouts ?? [])
      .map(({ seat, net }) => ({
        round,
        seat,
        net: Math.round(net * CHIP),
        seen: memory?.nets?.[round]?.[seat],
      }))
      .filter(({ seen }) => seen !== undefined),
  );
  const odd = compared.find(({ net, seen }) => net !== seen);
  if (odd) {
    const [seen, net] = [odd.seen ?? 0, odd.net].map((each) => formatChips(each, { signed: true }));
    return fail(
      gettext("A payout is not what you saw"),
      gettext(
        "In round %(round)s this browser saw seat %(seat)s paid %(seen)s, but the record says %(net)s.",
        { round: String(odd.round), seat: odd.seat, seen, net },
      ),
    );
  }
  if (!compared.length) return null;
  return pass(
    gettext("They are the payouts you saw"),
    gettext("The record agrees with each one that this browser watched."),
  );
}
