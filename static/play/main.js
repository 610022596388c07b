/** The table's page: puts its parts together and connects. */

import { setUpFairPanel } from "../fairness/table-panel.js";
import { parts } from "../js/dom.js";
import { Coach } from "../odds/coach.js";
import { setUpEdges } from "../odds/edges.js";
import { setUpDock } from "./controls/dock.js";
import { setUpRebet } from "./controls/rebet.js";
import { setUpCues } from "./cues.js";
import { Felt } from "./felt/felt.js";
import { setUpHeader } from "./header.js";
import { mode } from "./mode.js";
import { setUpNarrator } from "./narrator.js";
import { setUpNews } from "./news.js";
import { setUpNotices } from "./notices.js";
import { setUpDialogClocks } from "./panels/dialog-clock.js";
import { setUpHelp } from "./panels/help.js";
import { setUpInvite } from "./panels/invite.js";
import { setUpLine } from "./panels/line.js";
import { MutedPlayers } from "./panels/muted.js";
import { setUpPlayers } from "./panels/players.js";
import { Rail } from "./panels/rail.js";
import { setUpRailChat } from "./panels/rail-chat.js";
import { setUpRounds } from "./panels/rounds.js";
import { reloadWhenOutdated } from "./reload.js";
import { ignoreSecondTaps } from "./second-tap.js";
import { Session } from "./session.js";
import { keepAwakeWhile } from "./wake-lock.js";

const page = document.getElementById("table");
const { narration, rounds } = parts(page);
export const session = new Session(page.dataset.slug, new Felt(page.querySelector(".felt")));

ignoreSecondTaps(() => session.restMs);
reloadWhenOutdated(session);
setUpHeader(page, session);
export const betting = setUpDock(page, session, setUpNarrator(narration, session));
setUpRebet(session);
setUpCues(session);
setUpNotices(session);
setUpNews(session);
session.on(
  "change",
  keepAwakeWhile(() => Boolean(session.seat || session.backer || (session.view && mode.assigned))),
);

export const muted = new MutedPlayers();
export const chat = setUpRailChat(page, session, { muted, rail: new Rail(page, session) });
setUpRounds(rounds, session);
setUpLine(page, session);

setUpDialogClocks(session);
setUpHelp(document.getElementById("help"), session);
setUpInvite(document.getElementById("invite"));
export const players = setUpPlayers(document.getElementById("players"), session, { muted, chat });
new Coach(document.getElementById("coach"), session);
setUpEdges(document.getElementById("edges"), session);
setUpFairPanel(session);

session.start();
