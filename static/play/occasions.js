/** What a round's result calls for. The felt's celebration and the sound both follow from it. */

import { CHIP } from "../js/chips.js";
import { netOf, ownSeats, roundResult, spotsOf } from "./stakes.js";

/** @import {Seat, TableEvent, View} from "./types.js" */

/**
 * @typedef {object} Occasion
 * @property {"natural" | "table" | "big" | "win" | "push" | "lose"} kind
 * @property {number[]} players who it is about
 * @property {number} [net] the visitor's own, if they had a stake
 */

// A big win is many times the table's minimum, and also twice the bet or a good share of the stack.
const BIG = { minimums: 5, bets: 2, shareOfStack: 1 / 5 };

/**
 * Given once a round, by the event that completes what this visitor sees paid.
 * @type {(event: TableEvent, view: View, player: ?number) => Occasion | undefined}
 */
export function occasionOf(event, view, player) {
  if (event.type !== "settled" && event.type !== "backers_changed") return;
  const dealt = view.seats.filter(({ hands, result }) => hands.length || result);
  if (!dealt.length || dealt.some(({ result }) => !result)) return;
  const own = ownSeats(view, player);
  const isBacker = own.some(({ backed }) => backed);
  if (isBacker !== (event.type === "backers_changed")) return;

  const players = [...new Set(dealt.map((seat) => seat.player))];
  const allWon = players.length > 1 && dealt.every(({ result }) => netOf(result?.hands ?? []) > 0);
  const net = roundResult(own)?.net;
  if (net !== undefined) {
    const kind = kindOf(own, view);
    const isShared = allWon && net > 0 && kind !== "natural";
    return isShared ? { kind: "table", players, net } : { kind, players: [], net };
  }
  if (allWon) return { kind: "table", players };
  // Someone who only watches is shown the best that happened, if it was out of the ordinary.
  for (const kind of /** @type {const} */ (["natural", "big"])) {
    const lucky = players.filter((each) => kindOf(spotsOf(view, each), view) === kind);
    if (lucky.length) return { kind, players: lucky };
  }
}

/** For one person's spots, once they have been paid. @type {(spots: Seat[], view: View) => Occasion["kind"]} */
function kindOf(spots, { rules }) {
  const { net = 0, hands = [] } = roundResult(spots) ?? {};
  if (net <= 0) return net ? "lose" : "push";
  if (hands.some(({ outcome }) => outcome === "natural")) return "natural";
  const bet = spots.reduce((sum, spot) => sum + (spot.bet?.amount ?? 0), 0);
  const standsOut = net >= BIG.bets * bet || net >= BIG.shareOfStack * (spots[0].stack - net);
  return standsOut && net >= BIG.minimums * rules.min_bet * CHIP ? "big" : "win";
}
