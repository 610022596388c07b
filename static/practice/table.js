/** A practice table's page: the ordinary table, with a seat that is taken at once and kept. */

import { CHIP } from "../js/chips.js";
import { gettext, ngettext } from "../js/language.js";
import { betting, session } from "../play/main.js";
import { notify } from "../play/notices.js";
import { confirmFirst } from "../play/panels/confirm.js";
import { setUpCounting } from "./counting/table.js";

setUpCounting(session, () => betting.place(), resetBetweenRounds);

// The lobby's button asks for cards. A reload must not bet again.
let wantsCards = location.hash === "#deal";
// The planner's button has set a bankroll, which the stack is to start from.
let owesReset = location.hash === "#plan";
if (wantsCards || owesReset) history.replaceState(null, "", location.pathname);

session.on("message", async ({ type }) => {
  if (type !== "snapshot" || !session.latest.options.open) return;
  if (!session.latestSeat) await session.sendQuietly({ type: "join" });
  // A learner who comes back sees the count, and chooses their own bet.
  if (wantsCards && session.latest.round === 1) dealFirstHand();
  wantsCards = false;
});

function dealFirstHand() {
  const { latest: view, latestSeat: seat } = session;
  notify(gettext("Get closer to 21 than the dealer, without going over."));
  if (view.phase !== "betting" || !seat || seat.bet || seat.can_refill) return;
  const amount = view.rules.min_bet * CHIP;
  session.send({ type: "bet", round: view.round, amount, seed: session.seed(view) });
}

// Giving up the seat would lose the chips and the shoe, so Leave only goes to the lobby.
session.hooks.leave = () => location.assign("/");

document.getElementById("reset-chips").addEventListener("click", async () => {
  const chips = session.latest.options.refill / CHIP;
  const sure = await confirmFirst({
    title: ngettext("Start again with %(count)s chip?", "Start again with %(count)s chips?", chips),
    text: gettext("Only your practice chips change. The shoe and your history stay as they are."),
    action: gettext("Reset chips"),
  });
  if (sure) showReset(await session.send({ type: "reset_chips" }));
});

function showReset(/** @type {{type: string}} */ answer) {
  if (answer.type !== "ack") return;
  const chips = session.latest.options.refill / CHIP;
  session.felt.clear();
  notify(
    ngettext(
      "You have %(count)s practice chip again.",
      "You have %(count)s practice chips again.",
      chips,
    ),
  );
}

function resetBetweenRounds() {
  owesReset = true;
  resetIfOwed();
}

async function resetIfOwed() {
  const { latest: view, latestSeat: seat } = session;
  // The last round is played out on the felt first.
  if (!owesReset || !seat || seat.bet || view.phase !== "betting") return;
  if (session.view?.round !== view.round) return;
  owesReset = false;
  showReset(await session.send({ type: "reset_chips" }));
}

session.on("change", resetIfOwed);
