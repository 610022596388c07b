/** The shoe and the discards, each as full as it is. */

import { redraw } from "../../js/dom.js";
import { ngettext } from "../../js/language.js";
import { withSpareWords } from "./spare-words.js";

/** @import {View} from "../types.js" */

/**
 * @param {Record<string, HTMLElement>} parts the felt's
 * @param {View} view
 */
export function showShoe({ shoe, discards, remaining: count }, view) {
  const { size, remaining, cut } = view.shoe;
  const hands = [view.dealer, ...view.seats.flatMap((seat) => seat.hands)];
  const onTable = hands.reduce((sum, hand) => sum + (hand?.cards.length ?? 0), 0);
  shoe.style.setProperty("--full", String(remaining / size));
  shoe.style.setProperty("--cut", String(1 - cut / size));
  shoe.classList.toggle("shoe--cut", size - remaining >= cut);
  discards.style.setProperty("--full", String(Math.max(size - remaining - onTable, 0) / size));
  redraw(count, remaining, () =>
    withSpareWords("shoe__unit", remaining, (mark) =>
      ngettext("%(count)s card left", "%(count)s cards left", remaining, { count: mark }),
    ),
  );
}
