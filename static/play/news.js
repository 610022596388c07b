/** Passing news of the table, in words. What a player must not miss comes as a server's notice. */

import { formatChips } from "../js/chips.js";
import { play } from "../js/sound.js";
import { mode } from "./mode.js";
import { isolateRightToLeft, nameIn } from "./names.js";
import { notify, reword } from "./notices.js";
import { changes, phrase } from "./words.js";

/** @import {Session} from "./session.js" */
/** @import {TableEvent, View} from "./types.js" */

const CUT_CARD_OUT = "The cut card is out: a new shoe follows this round.";
const PACES = {
  normal: "The pace is back to normal.",
  fast: "The pace is now fast.",
  instant: "The pace is now instant.",
};

/** @param {Session} session */
export function setUpNews(session) {
  session.on("refused", (/** @type {string} */ message) => notify(message, "error"));
  session.on("event", (/** @type {TableEvent} */ event) => {
    const news = newsOf(event, session);
    if (news) notify(news);
    if (event.type === "round_ended") reword(CUT_CARD_OUT, "The cut card ended the last shoe.");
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
      if (waiter.player !== session.player) notify(`${name} is in line for a seat.`);
    }
    before = view;
  });
}

/** @type {(event: TableEvent, session: Session) => string | false | undefined} */
function newsOf(event, { player, seat, latest, felt }) {
  switch (event.type) {
    case "side_bet_decided": {
      const { side_bet: name, hand, net } = event.result;
      const won = event.seat === seat?.seat && net > 0;
      return won && `${phrase(hand)}! Your ${felt.games[name].title} bet wins ${formatChips(net)}.`;
    }
    case "round_ended": {
      // Those who had a stake in it get a notice.
      const staked = latest.last?.seats.some((each) => each.player === player);
      return (
        event.void && !staked && `The round is void and every stake is returned. ${event.void}`
      );
    }
    case "cut_card_out":
      return CUT_CARD_OUT;
    case "discards_reshuffled":
      return "The shoe ran out, so the discards were shuffled to finish the round.";
    case "clock_extended":
      return "The room was down for a moment, so the clock has been put back.";
  }
}

const newInLine = (/** @type {View} */ before, /** @type {View} */ { line = [] }) =>
  line.filter(({ player }) => !before.line?.some((each) => each.player === player));

/** @returns {Generator<string>} */
function* changesBetween(/** @type {View} */ before, /** @type {View} */ view) {
  const { name, open, clocks, chat, coach, locked, bots, pace } = view.options;
  const changed = changes(before.wording, view.wording);
  if (changed.length) yield `New rules: ${changed.join(" · ")}`;
  const coming = view.wording.coming.join(" · ");
  if (coming && coming !== before.wording.coming.join(" · "))
    yield `From the next round: ${coming}`;
  if (before.options.open && !open && !mode.assigned && view.phase !== "closed") {
    yield "This table closes after this round.";
  }
  if (before.options.clocks !== clocks) {
    yield clocks ? "The clocks are on." : "The clocks are off: take your time.";
  }
  if (before.options.chat !== chat) yield chat ? "Chat is on." : "Chat has been turned off.";
  if (before.options.coach !== coach) {
    yield coach ? "The coach is available." : "The coach has been turned off.";
  }
  if (before.options.name !== name) yield `This table is now called ${isolateRightToLeft(name)}.`;
  if (before.options.pace !== pace || before.pace !== view.pace) {
    const inCompany = pace === "instant" && view.pace === "fast";
    yield inCompany ? "The pace is fast while there is more than one player." : PACES[pace];
  }
  if (before.options.bots !== bots) {
    yield bots ? `${bots} ${bots === 1 ? "bot" : "bots"} will play.` : "The bots are leaving.";
  }
  if (before.options.locked !== locked) {
    yield locked ? "The table is locked: nobody new can join." : "The table is no longer locked.";
  }
}
