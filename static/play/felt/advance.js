/** How each event changes the picture, between one of the server's views and the next. */

import { changeBackers, spotsOf } from "../stakes.js";

/** @import {Hand, TableEvent, View} from "../types.js" */

/** @returns {Hand} */
const emptyHand = (stake = 0) => ({
  cards: [],
  total: 0,
  soft: false,
  natural: false,
  stake,
  status: "open",
});

export const seatAt = (/** @type {View} */ view, /** @type {number} */ number) =>
  view.seats.find((seat) => seat.seat === number);

/**
 * A card leaves the shoe. It takes its place in the hand, but counts for nothing yet.
 * @param {View} view changed in place
 * @param {TableEvent} event a `dealt` event
 */
export function launch(view, event) {
  const hand = handOf(view, event);
  if (hand) hand.cards = [...event.shows.cards];
}

/**
 * @param {View} view changed in place
 * @param {TableEvent} event
 * @param {View} [next] the view that the events lead to
 */
export function advance(view, event, next) {
  const seat = seatAt(view, event.seat);
  // Whoever sat down in this same frame may be unknown; the next view brings them.
  if (event.seat && !seat && event.type !== "sat" && event.type !== "spot_added") return;
  if (seat && "stack" in event) {
    for (const spot of spotsOf(view, seat.player)) spot.stack = event.stack;
  }
  switch (event.type) {
    case "sat":
    case "spot_added":
      if (!seat) seatNewcomer(view, event, next);
      break;
    case "left":
    case "spot_dropped":
      view.seats = view.seats.filter((other) => other !== seat);
      break;
    case "bet_changed":
      seat.bet = event.bet;
      if (event.bet) stopWaitingFor(view, event.seat);
      break;
    case "shuffled":
      view.shoe.player_seeds = event.player_seeds;
      view.shoe.remaining = view.shoe.size - 1;
      break;
    case "round_started":
      Object.assign(view, { phase: "playing", dealer: emptyHand(), clock: null, last: null });
      view.awaited = [];
      for (const each of view.seats) each.hands = each.bet ? [emptyHand(each.bet.amount)] : [];
      dealInBackers(view);
      break;
    case "backers_changed":
      updateBackers(view, event);
      break;
    case "dealt":
      view.shoe.remaining = Math.max(view.shoe.remaining - 1, 0);
      count(handOf(view, event), event.shows);
      break;
    case "hole_shown":
      count(view.dealer, event.shows);
      break;
    case "discards_reshuffled":
      view.shoe.remaining += event.count;
      break;
    case "side_bet_decided":
      seat.side_results = [...seat.side_results, event.result];
      break;
    case "turn_started":
      view.turn = { seat: event.seat, hand: event.hand };
      break;
    case "acted":
      Object.assign(seat, {
        hands: structuredClone(event.hands),
        insurance: event.insurance,
        actions: [],
        even_money: false,
        can_stand_ahead:
          seat.can_stand_ahead && view.phase === "insurance" && event.action !== "surrender",
      });
      followWithBackers(view, event);
      stopWaitingFor(view, event.seat);
      if (!view.awaited.length) Object.assign(view, { phase: "playing", clock: null });
      // After a hit the hand stays lit, as it may well have the next turn too.
      if (event.action !== "hit" && event.action !== "split") view.turn = null;
      break;
    case "settled":
      Object.assign(seat, { result: event.result, can_stand_ahead: false });
      Object.assign(view, { turn: null, clock: null });
      break;
    case "round_ended":
      clearTable(view, event.round + 1);
  }
}

/** A card is turned face up, though it does not count until it has turned. */
export function turnOver(/** @type {View} */ view, /** @type {TableEvent} */ event) {
  view.turn = null;
  if (view.dealer) view.dealer.cards = [...event.shows.cards];
}

// The server tells of the backers at the end of a frame, but their chips must move with the cards.

function dealInBackers(/** @type {View} */ view) {
  for (const backer of view.backers ?? []) {
    const { seat, amount } = backer.bet ?? {};
    if (seatAt(view, seat)?.bet) backer.playing = { seat, amount, stakes: [amount] };
  }
}

function followWithBackers(/** @type {View} */ view, /** @type {TableEvent} */ event) {
  const { seat, hand, action } = event;
  for (const backer of view.backers ?? []) {
    const { playing } = backer;
    if (playing?.seat !== seat) continue;
    const asked = action === "double" || action === "split" ? playing.stakes[hand] : 0;
    playing.fellShort = asked > backer.stack;
    const added = playing.fellShort ? 0 : asked;
    backer.stack -= added;
    if (action === "split") playing.stakes.splice(hand + 1, 0, added);
    else playing.stakes[hand] += added;
  }
}

/** Stakes that have been paid stay on their hands until the table is cleared. */
function updateBackers(/** @type {View} */ view, /** @type {TableEvent} */ event) {
  const before = new Map(view.backers?.map(({ player, playing }) => [player, playing]));
  view.backers = changeBackers(view.backers ?? [], structuredClone(event));
  for (const backer of view.backers) {
    if (backer.last?.round !== view.round) continue;
    backer.playing = before.get(backer.player);
    backer.stack += backer.bet?.amount ?? 0; // the next bet is not on the felt yet
  }
}

function stopWaitingFor(/** @type {View} */ view, /** @type {number} */ number) {
  view.awaited = view.awaited.filter((seat) => seat !== number);
}

function handOf(/** @type {View} */ view, /** @type {TableEvent} */ event) {
  return event.seat === null ? view.dealer : seatAt(view, event.seat)?.hands[event.hand];
}

function count(/** @type {Hand | null | undefined} */ hand, /** @type {Hand} */ shows) {
  if (hand) Object.assign(hand, { ...shows, cards: hand.cards });
}

function seatNewcomer(/** @type {View} */ view, /** @type {TableEvent} */ event, next) {
  const later = next?.seats.find((seat) => seat.player === event.player);
  if (later) view.seats.push({ ...later, ...UNDEALT, seat: event.seat });
  view.seats.sort((a, b) => a.seat - b.seat);
}

const UNDEALT = Object.freeze({
  bet: null,
  hands: [],
  insurance: 0,
  side_results: [],
  actions: [],
  even_money: false,
  can_stand_ahead: false,
  stand_ahead: false,
  result: undefined,
});

function clearTable(/** @type {View} */ view, /** @type {number} */ round) {
  Object.assign(view, { phase: "betting", round, dealer: null, turn: null, clock: null });
  for (const backer of view.backers?.filter(({ playing }) => playing) ?? []) {
    Object.assign(backer, { playing: undefined, stack: backer.stack - (backer.bet?.amount ?? 0) });
  }
  for (const seat of view.seats) {
    Object.assign(seat, { last_bet: seat.bet ?? seat.last_bet }, UNDEALT);
  }
}
