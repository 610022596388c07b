/** The final's real felt, watched like any other table but with nothing to press. */

import { parts, setText } from "../../js/dom.js";
import { gettext } from "../../js/language.js";
import { Connection } from "../../play/connection.js";
import { Felt } from "../../play/felt/felt.js";
import { Pacer } from "../../play/pacer.js";
import { placeButton } from "../button.js";
import { floatReactions } from "../cheers.js";
import { callOf } from "../words.js";

/** @import {View} from "../../play/types.js" */

const TICK_MS = 250;
const URGENT_SECONDS = 10;

/**
 * @param {string} slug the final table's
 * @param {HTMLElement} scene
 * @param {import("../feed.js").Feed} feed
 */
export function watchFinal(slug, scene, feed) {
  const { call, callClock, finalRound } = parts(scene);
  const felt = new Felt(scene.querySelector(".felt"));
  // Rounds that the table has settled, and those that this felt has finished showing.
  let [played, shown] = [0, 0];
  const catchUp = feed.holdWhile(() => played > shown);
  const connection = new Connection(`/ws/tables/${slug}/`, {
    message(message) {
      played = message.view?.tournament.played ?? played;
      if (message.type === "snapshot") pacer.restart(message);
      if (message.type === "frame") pacer.receive(message);
      floatReactions(felt, message.events ?? [], { seated: true });
    },
    // The tournament's own socket reports on the line.
    state() {},
    blocked() {},
  });
  const pacer = new Pacer(felt, () => connection.now());

  function draw(/** @type {View} */ view) {
    const { round, rounds } = view.tournament;
    setText(finalRound, gettext("Round %(round)s of %(rounds)s", { round, rounds }));
    setText(call, callOf(view));
    placeButton(felt.root, view);
  }
  felt.onView = (view) => {
    draw(view);
    shown = view.tournament.played;
    catchUp();
  };
  felt.onEvent = (_event, view) => draw(view);

  setInterval(() => {
    const seconds = Math.ceil((felt.view?.clock?.ends - connection.now()) / 1000);
    const urgent = call.textContent && seconds > 0 && seconds <= URGENT_SECONDS;
    // Translators: Seconds left on the clock.
    setText(callClock, urgent ? gettext("%(seconds)s s", { seconds }) : "");
  }, TICK_MS);
  connection.start();
}
