/** The button with which an entrant takes over from a host who has gone. */

import { parts, setText } from "../js/dom.js";
import { post } from "./host.js";

/** @import {Feed} from "./feed.js" */

/**
 * @param {HTMLFormElement} form from tournaments/take_over.html
 * @param {Feed} feed
 * @param {number | null} player
 */
export function setUpTakeOver(form, feed, player) {
  const { takeOverProblem } = parts(form);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    setText(takeOverProblem, await post(form, form.action));
  });
  feed.watch((board) => {
    form.hidden = !board.mayTakeOver(player);
    if (form.hidden) setText(takeOverProblem, "");
  });
}
