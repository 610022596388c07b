/** Checks a retired shoe: against its own seeds, and against what this browser remembers. */

import { cardName } from "../js/cards.js";
import { CHIP, formatChips } from "../js/chips.js";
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

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
const named = (/** @type {string | undefined} */ card) =>
  card ? `the ${cardName(card).toLowerCase()}` : "no card";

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
    illegal && fail("A round broke the rules", illegal),
    earlier && note("Another table had this address", earlierTableText(earlier)),
    checkCommitmentSeen(record, memory),
    checkSeeds(record, memory, deals),
    checkRoundsSeen(memory, deals),
    checkPayoutsSeen(memory, deals),
  ];
  return { cards, dealt, deals, findings: findings.filter(Boolean) };
}

/** @type {(record: ShoeRecord) => Finding} */
function checkPromise({ server_seed, commitment }) {
  const found = commitmentOf(server_seed);
  return found === commitment
    ? pass("The seed fits the commitment", "The server seed has the fingerprint that is on record.")
    : fail(
        "The seed does not fit the commitment",
        `The server seed’s fingerprint is ${found}, but the commitment is ${commitment}.`,
      );
}

/** @type {(record: ShoeRecord, cards: string[], dealt: string[], deals: Deal[]) => ?Finding} */
function checkCards(record, cards, dealt, deals) {
  const wrong = (/** @type {string} */ text) => fail("The cards are not those of the seeds", text);
  const size = record.decks * DECK.length;
  let end = 1;
  for (const { round, start, order } of deals) {
    end = start + order.length;
    if (start <= size && size < end && start !== record.discards_reshuffled) {
      return wrong(`The discards shuffled in round ${round.round} were not those dealt before it.`);
    }
    const odd = order.find(({ card, place }) => card !== cards[place]);
    if (odd) {
      return wrong(
        `Round ${round.round} showed ${named(odd.card)} as card ${odd.place + 1}, ` +
          `but the seeds give ${named(cards[odd.place])}.`,
      );
    }
  }
  const place = dealt.findIndex((card, index) => card !== cards[index]);
  if (place >= 0) {
    return wrong(
      `The record has ${named(dealt[place])} as card ${place + 1}, ` +
        `but the seeds give ${named(cards[place])}.`,
    );
  }
  if (!dealt.length && !deals.length) return null;
  if (dealt.length !== end) {
    return wrong(`${dealt.length} cards left the shoe, but its rounds account for ${end}.`);
  }
  return pass(
    "The seeds give these very cards",
    `Shuffled again here, they give the burn card and then the ${counted(end - 1, "card")} ` +
      `of ${counted(deals.length, "round")}, each to the right hand.`,
  );
}

/** @type {(record: ShoeRecord, memory: Memory | null) => Finding} */
function checkCommitmentSeen({ commitment }, memory) {
  if (!memory) {
    return note(
      "This browser remembers nothing of this shoe",
      "It was not at the table, or its storage was cleared. So it has only the room’s word " +
        "that this commitment was shown before the bets, and that these hands were played.",
    );
  }
  const other = memory.commitment === commitment ? memory.changedTo : commitment;
  if (other) {
    return fail(
      "The commitment changed",
      `This browser first saw ${memory.commitment}, and later ${other}. ` +
        "That is innocent only if the room was reset or restored from a backup, " +
        "or moved another table to this address.",
    );
  }
  return memory.early
    ? pass("It is the commitment you saw", "This browser noted it before the first bets closed.")
    : note(
        "You joined after this shoe was shuffled",
        "The commitment is the one you saw on arriving, so the cards were fixed from then on. " +
          "This browser cannot vouch for it before that.",
      );
}

/** @type {(record: ShoeRecord, memory: Memory | null, deals: Deal[]) => ?Finding} */
function checkSeeds({ player_seeds: seeds }, memory, [first]) {
  if (memory?.playerSeeds && String(memory.playerSeeds) !== String(seeds)) {
    const seen = memory.playerSeeds.join(", ") || "none";
    return fail("The players’ seeds changed", `At the table, this browser saw: ${seen}.`);
  }
  const bet = memory?.bet;
  if (bet && seeds.includes(bet.seed)) {
    return pass("Your seed is in the shuffle", `You sent ${bet.seed} with your bet.`);
  }
  if (!first) return null;
  if (bet && first.round.seats.some(({ player }) => player === bet.player)) {
    return fail(
      "Your seed was left out",
      `You sent ${bet.seed} with your bet in round ${bet.round}. ` +
        "Unless you then changed that bet in another browser, it should be among the seeds.",
    );
  }
  if (!seeds.length) {
    return note("No player added a seed", "The room’s own seed decided this shuffle alone.");
  }
  return (
    memory &&
    note(
      "No seed of yours is known in this shoe",
      "Seeds come only from a shoe’s first round, and this browser noted no bet that stood in it.",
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
      "The record is not what you saw",
      `This browser saw round ${odd} dealt with other cards than the room now reports.`,
    );
  }
  if (!seen.length) return null;
  return pass(
    "They are the cards you saw",
    `This browser watched ${seen.length} of ${counted(deals.length, "round")} being dealt, ` +
      "and the record agrees card for card.",
  );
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
      "A payout is not what you saw",
      `In round ${odd.round} this browser saw seat ${odd.seat} paid ${seen}, but the record says ${net}.`,
    );
  }
  if (!compared.length) return null;
  return pass(
    "They are the payouts you saw",
    "The record agrees with each one that this browser watched.",
  );
}
