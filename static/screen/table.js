/** Any table's big screen: the TV is the felt, and the phones are the buttons. */

import { setText } from "../js/dom.js";
import { gettext } from "../js/language.js";
import { mode } from "../play/mode.js";
import { nameIn } from "../play/names.js";
import { chatIn } from "./chat.js";
import { part, screen, showConnection, showName } from "./frame.js";
import { liveTable } from "./live-table.js";
import { announce } from "./moments.js";

/** @import {TableEvent, View} from "../play/types.js" */

/** @type {Record<string, string>} */
const TROUBLES = {
  reconnecting: gettext("Reconnecting…"),
  paused: gettext("Paused until the room can save again"),
  gone: gettext("This table no longer exists"),
};

const WELCOME_MS = 1800; // friends arrive together

const session = liveTable(screen.dataset.slug ?? "");
let blocked = "";

session.on("message", chatIn(part.chat));
session.on("view", (/** @type {View} */ { options, wording, phase }) => {
  showName(options.name);
  setText(part.format, wording.limits);
  setText(part.captionNote, phase === "closed" ? gettext("This table is closed") : "");
  part.wayIn.hidden = mode.host_only || options.locked || !options.open;
});
session.on("blocked", (/** @type {string} */ fault) => {
  blocked = fault;
  session.refresh();
});
session.on("change", () => {
  showConnection(blocked || (TROUBLES[session.state] ?? ""), session.state === "live");
});
// The page that refuses it says why, and comes back here once the table is open to it again.
session.on("state", (/** @type {string} */ state) => state === "shut_out" && location.reload());

/** @type {(event: TableEvent, view: View, hurried: boolean) => void} */
function welcome({ type, player, name }, { seats }, hurried) {
  if (type !== "sat" || hurried || seats.some((seat) => seat.player === player && seat.bot)) return;
  // Translators: A player has just joined.
  const heading = gettext("%(name)s is in", { name: nameIn({ player, name }, seats) });
  announce({ kind: "arrival", heading, players: [player], ms: WELCOME_MS });
}
session.on("event", welcome);
session.start();
