/** The live shoe on the table's page: its commitment, its seeds, and the way to check it. */

import { element, parts, redraw, setText } from "../js/dom.js";
import { gettext, withNodes } from "../js/language.js";
import { notify } from "../play/notices.js";
import { earlierTableText, recall } from "./memory.js";
import { setUpOwnSeed } from "./own-seed.js";
import { setUpShoeWatcher } from "./shoe-watcher.js";

/** @import {Session} from "../play/session.js" */
/** @import {View} from "../play/types.js" */

/** @param {Session} session */
export function setUpFairPanel(session) {
  const dialog = document.getElementById("fair");
  const panel = parts(dialog);
  const label = document.getElementById("fair-label");
  setUpShoeWatcher(session, Date.parse(dialog.dataset.created));
  setUpOwnSeed(session, panel.ownSeed, panel.help);

  session.on("view", (/** @type {View} */ { shoe }) => {
    const memory = recall(session.slug, shoe.number);
    const mine = memory?.bet?.seed;
    const number = String(shoe.number);
    const title = gettext("Shoe %(number)s", { number });
    setText(document.getElementById("fair-shoe"), ` (${title})`);
    setText(panel.commitmentTitle, gettext("Commitment to shoe %(number)s", { number }));
    setText(panel.commitment, shoe.commitment);
    redraw(panel.seeds, [shoe.player_seeds, mine], () => seeds(shoe.player_seeds, mine));

    panel.check.hidden = shoe.number === 1;
    panel.check.href = `/tables/${session.slug}/shoes/${shoe.number - 1}/`;
    setText(panel.check, gettext("Check shoe %(number)s", { number: String(shoe.number - 1) }));

    panel.earlier.hidden = !memory?.earlier;
    setText(panel.earlier, memory?.earlier ? earlierTableText(memory.earlier) : "");

    const alarm = memory?.changedTo
      ? gettext(
          "The room has changed its commitment to shoe %(number)s. It first showed " +
            "%(start)s… Unless the room was reset or restored from a backup, " +
            "do not trust this shoe.",
          { number, start: memory.commitment.slice(0, 12) },
        )
      : "";
    if (alarm && alarm !== panel.alarm.textContent) notify(alarm, "error");
    setText(panel.alarm, alarm);
    panel.alarm.hidden = !alarm;
    // Translators: On the small button that opens the check of the deal.
    const usual = gettext("Fairness");
    // Translators: On the small button that opens the check of the deal, if something is wrong.
    setText(label, alarm ? gettext("Warning") : usual);
    label.parentElement.classList.toggle("lost", Boolean(alarm));
  });
}

/** @type {(seeds: string[] | null, mine?: string) => (Node | string)[]} */
function seeds(seeds, mine) {
  if (!seeds) return [gettext("The seeds come with this shoe’s first bets.")];
  if (!seeds.length) return [gettext("No seeds were sent.")];
  return seeds.map((text) => {
    const seed = element("code", "", text);
    if (text !== mine) return element("div", "", seed);
    return element(
      "div",
      "",
      ...withNodes({ seed }, (blanks) => gettext("%(seed)s (yours)", blanks)),
    );
  });
}
