/** A practice table's page: the ordinary table, with a seat that is taken at once and kept. */

import { CHIP } from "../js/chips.js";
import { gettext, ngettext } from "../js/language.js";
import { betting, session } from "../play/main.js";
import { notify } from "../play/notices.js";
import { confirmFirst } from "../play/panels/confirm.js";
import { setUpCounting } from "./counting/table.js";

setUpCounting(session, () => betting.place());

// The lobby's button asks for cards. A reload must not bet again.
let wantsCards = location.hash === "#deal";
if (wantsCards) history.replaceState(null, "", location.pathname);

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
  if (sure && (await session.send({ type: "reset_chips" })).type === "ack") {
    session.felt.clear();
    notify(
      ngettext(
        "You have %(count)s practice chip again.",
        "You have %(count)s practice chips again.",
        chips,
      ),
    );
  }
});
