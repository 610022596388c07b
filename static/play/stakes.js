/** What one visitor has at stake: the spots that they play, or the one that they are behind. */

/** @import {Backer, HandResult, Seat, TableEvent, View} from "./types.js" */

/** @type {(view: {seats: Seat[]} | null, player: number | null) => Seat[]} */
export const spotsOf = (view, player) => view?.seats.filter((seat) => seat.player === player) ?? [];

/** The spot that is being asked, or whose turn it is.
 * @type {(spots: Seat[], view: View | null) => Seat | undefined} */
export const spotInPlay = (spots, view) =>
  spots.find(({ actions }) => actions.length) ??
  spots.find(({ seat }) => seat === view?.turn?.seat);

/**
 * The spot that speaks for a player: the one in play, or else their first with a bet.
 * @type {(view: View | null, player: number | null) => Seat | undefined}
 */
export function leadingSpot(view, player) {
  const spots = spotsOf(view, player);
  return spotInPlay(spots, view) ?? spots.find(({ bet }) => bet) ?? spots[0];
}

/** Undefined for anyone who has a seat.
 * @type {(view: View | null, player: number | null) => Backer | undefined} */
export function backerOf(view, player) {
  if (spotsOf(view, player).length) return;
  return view?.backers?.find((backer) => backer.player === player && !backer.left);
}

/** A backer's chips on the felt. A bet for the next round is not there yet.
 * @type {(backer: Backer, view: View) => {seat: number, amount: number} | undefined} */
export function stakeBehind({ bet, playing }, view) {
  if (playing) return { seat: playing.seat, amount: sum(playing.stakes) };
  return view.phase === "betting" ? bet : undefined;
}

/** @type {(view: View, seat: number) => Backer[]} */
export const backersAt = (view, seat) =>
  view.backers?.filter((backer) => stakeBehind(backer, view)?.seat === seat) ?? [];

/** The list after a `backers_changed`. @type {(backers: Backer[], event: TableEvent) => Backer[]} */
export function changeBackers(backers, event) {
  const rows = new Map([...backers, ...event.backers].map((row) => [row.player, row]));
  return [...rows.values()].filter(({ player }) => !event.gone.includes(player));
}

/**
 * A player's spots. For a backer, the spot that they are behind, with their amounts in place of
 * its player's.
 * @type {(view: View | null, player: number | null) => Seat[]}
 */
export function ownSeats(view, player) {
  const backer = backerOf(view, player);
  if (!view || !backer) return spotsOf(view, player);
  const stake = stakeBehind(backer, view);
  const seat = view.seats.find((each) => each.seat === stake?.seat);
  if (!stake || !seat) return [];
  const { playing, last, stack, net } = backer;
  const result =
    seat.result && playing && last?.round === view.round
      ? {
          ...seat.result,
          ...NO_OTHER_BETS,
          net: last.net,
          hands: seat.result.hands.map((hand, index) => ({
            ...hand,
            stake: playing.stakes[index],
            net: last.nets[index],
          })),
        }
      : undefined;
  const hands = seat.hands.map((hand, index) => ({
    ...hand,
    stake: playing?.stakes[index] ?? 0,
    // The backer may not have followed.
    status: hand.status === "doubled" ? "stood" : hand.status,
  }));
  const bet = { amount: stake.amount, side_bets: {} };
  const amounts = { stack, net: net - (result?.net ?? 0), bet, last_bet: null, hands, result };
  return [{ ...seat, ...NO_OTHER_BETS, ...amounts, backed: true }];
}

const NO_OTHER_BETS = { insurance: 0, insurance_net: 0, side_results: [] };

/**
 * The whole round's result, once all of `seats` that were dealt in have been paid.
 * @type {(seats: Seat[]) => {net: number, hands: HandResult[]} | undefined}
 */
export function roundResult(seats) {
  const results = seats.flatMap(({ result }) => result ?? []);
  if (!results.length || seats.some(({ hands, result }) => hands.length && !result)) return;
  return { net: netOf(results), hands: results.flatMap(({ hands }) => hands) };
}

/** The round's result, if this is the event that completes it.
 * @type {(event: TableEvent, view: View, player: ?number) => ReturnType<typeof roundResult>} */
export function resultPaidBy({ type, result }, view, player) {
  const pays =
    type === "settled"
      ? result.player === player
      : type === "backers_changed" && backerOf(view, player);
  return pays ? roundResult(ownSeats(view, player)) : undefined;
}

const sum = (/** @type {number[]} */ amounts) => amounts.reduce((all, each) => all + each, 0);

export const netOf = (/** @type {({net: number} | undefined)[]} */ results) =>
  sum(results.map((result) => result?.net ?? 0));
