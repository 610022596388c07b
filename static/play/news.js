/** Passing news of the table, in words. What a player must not miss comes as a server's notice. */

import { CHIP, formatChips } from "../js/chips.js";
import { gettext, ngettext } from "../js/language.js";
import { play } from "../js/sound.js";
import { mode } from "./mode.js";
import { isolateRightToLeft, nameIn } from "./names.js";
import { isKept, keep, notify, reword, withdraw } from "./notices.js";
import { changes } from "./words.js";

/** @import {Session} from "./session.js" */
/** @import {TableEvent, View} from "./types.js" */

const CUT_CARD_OUT = gettext("The cut card is out: a new shoe follows this round.");
const SHOE_ENDED = gettext("The cut card ended the last shoe.");
const VOID = gettext("The round is void and every stake is returned.");
const PACES = {
  normal: gettext("The pace is back to normal."),
  fast: gettext("The pace is now fast."),
  instant: gettext("The pace is now instant."),
};

/** @param {Session} session */
export function setUpNews(session) {
  session.on("refused", (/** @type {string} */ message) => notify(message, "error"));
  session.on("event", (/** @type {TableEvent} */ event) => {
    const news = newsOf(event, session);
    if (news) notify(news);
    if (event.type === "round_ended") reword(CUT_CARD_OUT, SHOE_ENDED);
    if (event.type === "acted") tellIfShort(event, session);
    if (event.type === "round_started") withdraw("short");
    // They may have turned to something else while they waited.
    if (event.kind === "line" && event.player === session.player) play("turn");
  });

  // Changes are found by comparing views, so that one made during a reconnect is told as well.
  /** @type {View | undefined} */
  let before;
  session.on("view", (/** @type {View} */ view) => {
    for (const news of before ? changesBetween(before, view) : []) notify(news);
    for (const waiter of before ? newInLine(before, view) : []) {
      const name = nameIn(waiter, [...view.line, ...view.seats]);
      if (waiter.player !== session.player) {
        notify(gettext("%(name)s is in line for a seat.", { name }));
      }
    }
    before = view;
  });
}

/** @type {(event: TableEvent, session: Session) => void} */
function tellIfShort({ seat, action }, { backer }) {
  if (backer?.playing?.seat !== seat || !backer.playing.fellShort) return;
  const text =
    action === "double"
      ? gettext("You had too few chips to follow the double. Your stake stays as it was.")
      : gettext("You had too few chips to follow the split. You have nothing on the new hand.");
  keep(text, { kind: "short" });
}

/** @type {(event: TableEvent, session: Session) => string | false | undefined} */
function newsOf(event, { player, spots, backer, latest, felt }) {
  switch (event.type) {
    case "side_bet_decided": {
      const { side_bet: name, hand, net } = event.result;
      if (!spots.some(({ seat }) => seat === event.seat) || net <= 0) return;
      const { title, hands } = felt.games[name];
      const values = { hand: hands[hand], side_bet: title, amount: formatChips(net) };
      // Translators: For example "Mixed pair! Your Perfect Pairs bet wins 30."
      return gettext("%(hand)s! Your %(side_bet)s bet wins %(amount)s.", values);
    }
    case "round_ended": {
      // Those who had a stake in it get a notice.
      const staked =
        backer?.last?.round === event.round ||
        latest.last?.seats.some((each) => each.player === player);
      return event.void && !staked && `${VOID} ${event.void}`;
    }
    case "cut_card_out":
      return CUT_CARD_OUT;
    case "discards_reshuffled":
      return gettext("The shoe ran out, so the discards were shuffled to finish the round.");
    case "clock_extended":
      return gettext("The room was down for a moment, so the clock has been put back.");
  }
}

const newInLine = (/** @type {View} */ before, /** @type {View} */ { line = [] }) =>
  line.filter(({ player }) => !before.line?.some((each) => each.player === player));

/** @returns {Generator<string>} */
function* changesBetween(/** @type {View} */ before, /** @type {View} */ view) {
  const { name, open, clocks, chat, coach, locked, bots, pace } = view.options;
  const changed = changes(before.wording, view.wording);
  if (changed.length && mode.assigned) {
    // No other rule of a tournament changes.
    const chips = formatChips(view.rules.min_bet * CHIP);
    yield gettext("The minimum bet is now %(chips)s.", { chips });
  } else if (changed.length && !isKept("rules")) {
    // A seated player has the same news as a notice.
    yield gettext("New rules: %(rules)s", { rules: changed.join(" · ") });
  }
  const coming = view.wording.coming.join(" · ");
  if (coming && coming !== before.wording.coming.join(" · "))
    yield gettext("From the next round: %(rules)s", { rules: coming });
  if (before.options.open && !open && !mode.assigned && view.phase !== "closed") {
    yield gettext("This table closes after this round.");
  }
  if (before.options.clocks !== clocks) {
    yield clocks ? gettext("The clocks are on.") : gettext("The clocks are off: take your time.");
  }
  if (before.options.chat !== chat)
    yield chat ? gettext("Chat is on.") : gettext("Chat has been turned off.");
  if (before.options.coach !== coach) {
    yield coach ? gettext("The coach is available.") : gettext("The coach has been turned off.");
  }
  if (before.options.name !== name) {
    yield gettext("This table is now called %(name)s.", { name: isolateRightToLeft(name) });
  }
  if (before.options.pace !== pace || before.pace !== view.pace) {
    const inCompany = pace === "instant" && view.pace === "fast";
    yield inCompany
      ? gettext("The pace is fast while there is more than one player.")
      : PACES[pace];
  }
  if (before.options.bots !== bots) {
    yield bots
      ? ngettext("%(count)s bot will play.", "%(count)s bots will play.", bots)
      : gettext("The bots are leaving.");
  }
  if (before.options.locked !== locked) {
    yield locked
      ? gettext("The table is locked: nobody new can join.")
      : gettext("The table is no longer locked.");
  }
}
