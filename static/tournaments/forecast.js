/** What the dealer's hand will decide, while a deciding round has stopped for it. */

import { element, redraw } from "../js/dom.js";
import { emblemOf } from "../js/emblems.js";
import { play } from "../js/sound.js";
import { shareOf, wordsOf } from "./verdict-words.js";

/** @import {Session} from "../play/session.js" */
/** @import {View} from "../play/types.js" */
/** @import {Feed} from "./feed.js" */
/** @import {Forecast, Row, Verdict} from "./verdict-words.js" */

const MOST_EMBLEMS = 3;

/**
 * @param {HTMLElement} panel
 * @param {Session} session
 * @param {Feed} feed
 * @param {(list: HTMLElement) => void} [fit] called once the rows are on show
 */
export function setUpForecast(panel, session, feed, fit) {
  const list = /** @type {HTMLElement} */ (panel.querySelector("ol"));
  /** By table. The board drops one as its round is settled, which is before the felt shows that.
   * @type {Record<string, Forecast | undefined>} */
  const forecasts = {};
  function draw() {
    const { view } = session;
    Object.assign(forecasts, feed.parts.forecasts);
    const forecast = forecasts[session.slug];
    const isOn = view?.tournament?.showdown && view.round === forecast?.round;
    panel.hidden = !isOn;
    if (!view || !forecast || !isOn) return;
    const { verdicts } = forecast;
    const rows = verdicts.map((verdict) => wordsOf(verdict, forecast.others_playing, feed.board));
    panel.classList.toggle("forecast--certain", rows.length === 1);
    panel.style.setProperty("--verdicts", String(rows.length));
    redraw(list, rows, () => rows.map(rowOf));
    fit?.(list);
    const come = verdictCome(verdicts, view);
    verdicts.forEach((verdict, index) => {
      list.children[index].classList.toggle("forecast__come", verdict === come);
      list.children[index].classList.toggle("forecast__gone", Boolean(come) && verdict !== come);
    });
  }
  session.on("change", draw);
  feed.watch(draw);
  soundTheStop(session);
}

/** Only if this page saw the round reach it, and not after a reload. @param {Session} session */
function soundTheStop(session) {
  let [isWatching, wasOn] = [false, false];
  session.on("event", (/** @type {unknown} */ _, /** @type {View} */ __, hurried = false) => {
    isWatching = !hurried;
  });
  session.on("view", (/** @type {View} */ { tournament }) => {
    const isOn = Boolean(tournament?.showdown);
    if (isWatching && isOn && !wasOn) play("showdown");
    [isWatching, wasOn] = [false, isOn];
  });
}

function rowOf(/** @type {Row} */ { hands, fate, players, chance }) {
  const unseen = (/** @type {string} */ text) => element("span", "visually-hidden", text);
  const row = element(
    "li",
    "",
    element("b", "forecast__hands", hands),
    unseen(": "),
    element("span", "forecast__fate", ...players.slice(0, MOST_EMBLEMS).map(emblemOf), fate),
    unseen(", "),
    element("bdi", "forecast__chance", shareOf(chance)),
  );
  row.style.setProperty("--chance", String(chance));
  return row;
}

/** Once the felt shows the results. @type {(verdicts: Verdict[], view: View) => Verdict | undefined} */
function verdictCome(verdicts, { dealer, seats }) {
  const result = seats.find((seat) => seat.result)?.result;
  if (!dealer || !result) return;
  const holding = (/** @type {string} */ hand) =>
    verdicts.find(({ hands }) => hands.includes(hand));
  if (result.hands[0].outcome === "void") return holding("no_cards");
  if (dealer.natural) return holding("natural");
  // A dealer with no hand to beat stops short of 17, and then any hand but a natural pays the same.
  const anyOther = verdicts.find(({ hands }) => hands.some((hand) => hand !== "natural"));
  return holding(dealer.bust ? "bust" : String(dealer.total)) ?? anyOther;
}
