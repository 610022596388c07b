/** What is said about the bets that a player is building. */

import { CHIP, formatChips } from "../../js/chips.js";
import { gettext } from "../../js/language.js";
import { shortOfChips, spotName } from "../words.js";
import { largestSideBet, NO_BET, totalOf } from "./wager.js";

/** @import {Session} from "../session.js" */
/** @import {Bet, SideGames} from "../types.js" */
/** @import {BetBuilder} from "./bet-builder.js" */
/** @import {Limits} from "./wager.js" */

/** What the player is part-way through. @type {(builder: BetBuilder, session: Session) => string} */
export function hintOn(builder, session) {
  if (!builder.isOpen) return "";
  const objection = objectionTo(builder, session.felt.games);
  if (objection) return objection;
  const { rules, chips } = builder.limits;
  const title = session.felt.games[builder.circle]?.title;
  if (builder.hasRoom) {
    if (title) return gettext("Chips go on %(side_bet)s", { side_bet: title });
    return spotsHint(builder, session);
  }
  // A limit is worth telling only to someone who has been adding chips.
  if (!title && !builder.isChanged) return "";
  if (chips - builder.total < CHIP) return gettext("That is all your chips");
  if (title && largestSideBet(rules) <= builder.bets[builder.seats[0]].amount) {
    return gettext("The largest side bet is %(amount)s", { amount: rules.max_side_bet });
  }
  if (title) return gettext("%(side_bet)s cannot be more than your bet", { side_bet: title });
  return gettext("The largest bet here is %(amount)s", { amount: rules.max_bet });
}

/** How to bet spots together or apart. It waits while the last round's net is news.
 * @type {(builder: BetBuilder, session: Session) => string} */
function spotsHint(builder, { view, spots, player }) {
  const alone = spots.find(({ seat }) => seat === builder.alone);
  if (alone) {
    // Translators: "spot" is a label such as "Spot 2 of 3".
    return gettext("%(spot)s · tap it again to bet on all", { spot: spotName(alone, spots) });
  }
  const played = view?.last?.seats.filter((each) => each.player === player).length;
  if (spots.length === 1 || (played === spots.length && !builder.isChanged)) return "";
  return gettext("Chips go on every spot · tap one to bet it alone");
}

/** Why the bets cannot be placed. New limits never change a bet that the player has built.
 * @type {(builder: BetBuilder, games: SideGames) => string} */
export function objectionTo({ bets, limits, total }, games) {
  const staked = Object.values(bets).filter(totalOf);
  const faults = (staked.length ? staked : [NO_BET]).map((bet) => faultIn(bet, limits, games));
  const fault = faults.find(Boolean);
  if (fault || total <= limits.chips) return fault ?? "";
  const amount = formatChips(limits.chips);
  return gettext("You have only %(amount)s · change your bet", { amount });
}

/** @type {(bet: Bet, limits: Limits, games: SideGames) => string | undefined} */
function faultIn(bet, { rules, sideBets, chips }, games) {
  const withdrawn = Object.keys(bet.side_bets).find((name) => !sideBets.includes(name));
  if (withdrawn) {
    const { title } = games[withdrawn];
    return gettext("%(side_bet)s is not offered · change your bet", { side_bet: title });
  }
  if (chips < rules.min_bet * CHIP) return shortOfChips(chips, rules);
  if (bet.amount < rules.min_bet * CHIP) {
    return gettext("The smallest bet here is %(amount)s", { amount: rules.min_bet });
  }
  if (bet.amount > rules.max_bet * CHIP) {
    const amount = rules.max_bet;
    return gettext("The largest bet here is %(amount)s · change your bet", { amount });
  }
  if (Math.max(...Object.values(bet.side_bets)) > largestSideBet(rules)) {
    const amount = rules.max_side_bet;
    return gettext("The largest side bet is %(amount)s · change your bet", { amount });
  }
}

/** Every bet, for a screen reader. @type {(builder: BetBuilder, session: Session) => string[]} */
export const sentencesOn = ({ bets }, { spots, felt }) =>
  spots.flatMap((spot) => [
    ...(spots.length > 1 ? [`${spotName(spot, spots)}.`] : []),
    // Translators: Read aloud: the size of the bet that is being built. "Bet" is a noun.
    gettext("Bet %(amount)s.", { amount: formatChips(bets[spot.seat].amount) }),
    ...Object.entries(bets[spot.seat].side_bets).map(([name, stake]) => {
      const values = { side_bet: felt.games[name].title, amount: formatChips(stake) };
      // Translators: Read aloud: the chips on a side bet, as in "Perfect Pairs 5."
      return gettext("%(side_bet)s %(amount)s.", values);
    }),
  ]);
