/**
 * Works out from a round's hands which card of the shoe each must have been. The room is not
 * asked, or it could hand the right cards to the wrong seats.
 */

/**
 * @typedef {{seat: number, player: number, name: string, hands: string[][], splits: number[]}} DealtSeat
 * @typedef {{round: number, hole_card: string, dealer: string[], seats: DealtSeat[],
 *   first_seat?: number, void: string | null,
 *   payouts?: ?{seat: number, net: number, behind?: number[]}[]}} DealtRound
 * @typedef {{card: string, seat: number, place: number}} Placed the dealer's `seat` is 0
 * @typedef {object} Deal a round, laid along the shoe
 * @property {DealtRound} round
 * @property {number} start the place of its first card, where the burn card's is 0
 * @property {Placed[]} order its cards as they were dealt
 * @property {{seat: number, name?: string, player?: number, hands: Placed[][]}[]} holders the same
 *   cards as they lay
 */

/** @type {(rounds: DealtRound[]) => Deal[]} */
export function layOut(rounds) {
  let next = 1;
  return rounds.map((round) => {
    const start = next;
    const place = (/** @type {string[]} */ cards, seat = 0) =>
      cards.map((card) => ({ card, seat, place: -1 }));
    const seats = round.seats.map((seat) => ({
      ...seat,
      hands: seat.hands.map((hand) => place(hand, seat.seat)),
    }));
    const dealer = place(round.dealer);
    const received = inOrderFrom(round.first_seat ?? 1, seats).map(asReceived);
    const atFirst = round.hole_card === "peek" ? 2 : 1;
    const order = [
      ...received.flatMap((cards) => cards.slice(0, 1)),
      ...dealer.slice(0, 1),
      ...received.flatMap((cards) => cards.slice(1, 2)),
      ...dealer.slice(1, atFirst),
      ...received.flatMap((cards) => cards.slice(2)),
      ...dealer.slice(atFirst),
    ];
    for (const placed of order) placed.place = next++;
    return { round, start, order, holders: [...seats, { seat: 0, hands: [dealer] }] };
  });
}

/**
 * The order of play: upwards from that seat, and then from the lowest.
 * @type {<T extends {seat: number}>(first: number, seats: T[]) => T[]}
 */
function inOrderFrom(first, seats) {
  const rising = [...seats].sort((a, b) => a.seat - b.seat);
  const before = rising.filter(({ seat }) => seat < first);
  return [...rising.slice(before.length), ...before];
}

/** @type {(seat: {hands: Placed[][], splits: number[]}) => Placed[]} */
function asReceived({ hands, splits }) {
  // A card that is split off was dealt to an earlier hand, so its place is kept for it.
  const places = [[]];
  const kept = [0];
  hands.forEach((hand, index) => {
    places[kept.pop() ?? places.length] = hand.slice(0, 1);
    for (const split of splits) if (split === index) kept.push(places.push([]) - 1);
    places.push(hand.slice(1));
  });
  return places.flat();
}
