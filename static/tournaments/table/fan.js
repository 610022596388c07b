/** What someone who is out can do in one tap: start again, or back whoever leads at this table. */

import { CHIP, formatChips } from "../../js/chips.js";
import { parts, setText } from "../../js/dom.js";
import { gettext } from "../../js/language.js";
import { totalOf } from "../../play/controls/wager.js";
import { nameIn } from "../../play/names.js";

/** @import {Session} from "../../play/session.js" */
/** @import {Seat, View} from "../../play/types.js" */
/** @import {Feed} from "../feed.js" */

// The first stake is about this much of the starting chips.
const FIRST_STAKE = 1 / 20;

/** @type {(dock: HTMLElement, session: Session, feed: Feed) => void} */
export function setUpFan(dock, session, feed) {
  const { backLeader, backName, backStake, rebuy, rebuyChips, cheer, watchingSet } = parts(dock);
  if (!backLeader) return; // a visitor with no name

  const mayBack = () => feed.board.isFan(session.player) && hasRoundToCome(session.view);
  session.hooks.mayBack = mayBack;

  function stake(/** @type {View} */ view) {
    const { backer } = session;
    const { min_bet: least, max_bet: most } = view.rules;
    const chips = backer && !backer.can_refill ? backer.stack : feed.board.about.chips;
    const steps = Math.floor(Math.min(feed.board.about.chips * FIRST_STAKE, chips) / CHIP / least);
    return Math.min(Math.max(steps, 1) * least, most) * CHIP;
  }

  backLeader.addEventListener("click", () => {
    const { view, latest, backer, ready } = session;
    if (!view || !latest) return;
    const round = latest.phase === "betting" ? latest.round : latest.round + 1;
    const bet = { round, seat: leaderAt(view).seat, amount: stake(view), repeat: true };
    if (ready && backer?.can_refill) session.send({ type: "refill" });
    session.tap({ type: "bet_behind", ...bet });
  });
  rebuy.addEventListener("click", () => session.tap({ type: "rebuy" }));
  cheer.addEventListener("click", () => session.send({ type: "react", reaction: "cheers" }));

  session.on("change", () => {
    const { view, player, ready } = session;
    if (!view?.tournament) return;
    const leader = view.can_bet_behind && mayBack() ? leaderAt(view) : undefined;
    backLeader.hidden = !leader;
    rebuy.hidden = !mayRebuy(view, player);
    backLeader.disabled = rebuy.disabled = !ready;
    backLeader.classList.toggle("button--primary", rebuy.hidden);
    watchingSet.classList.toggle("set--offers", !(backLeader.hidden && rebuy.hidden));
    watchingSet.classList.toggle("set--rebuy", !rebuy.hidden);
    setText(rebuyChips, formatChips(feed.board.about.chips / 2));
    if (!leader) return;
    // Translators: A button: bet behind this player. Keep it short.
    setText(backName, gettext("Back %(name)s", { name: nameIn(leader, view.seats) }));
    setText(backStake, gettext("%(chips)s a round", { chips: formatChips(stake(view)) }));
  });
}

/** @type {(view: View, player: number | null) => boolean} */
export const mayRebuy = (view, player) => Boolean(view.tournament?.may_rebuy?.includes(player));

/** During a round, a bet behind is for the next. @param {View | null} view */
function hasRoundToCome(view) {
  const stage = view?.tournament;
  return Boolean(stage && !stage.over && (view.phase === "betting" || stage.round < stage.rounds));
}

function leaderAt(/** @type {View} */ { seats }) {
  const chipsOf = (/** @type {Seat} */ { stack, bet }) => stack + totalOf(bet);
  return seats.filter((seat) => !seat.leaving).sort((a, b) => chipsOf(b) - chipsOf(a))[0];
}
