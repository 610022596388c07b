/** Counting at a practice table: puts its parts together. */

import { setUpChecks } from "./checks.js";
import { Choices } from "./choices.js";
import { CountFeed } from "./feed.js";
import { setUpPlan } from "./plan.js";
import { setUpReview } from "./review.js";
import { drawStrip } from "./strip.js";

/** @import {Session} from "../../play/session.js" */

/**
 * @param {Session} session
 * @param {() => void} deal places the bet that is shown
 * @param {() => void} resetChips does so as soon as no round is in play
 */
export function setUpCounting(session, deal, resetChips) {
  const url = `/tables/${session.slug}/count/`;
  const choices = new Choices(document.getElementById("counting"), `${url}system/`);
  const feed = new CountFeed(session, url, () => choices.edge);
  const checks = setUpChecks(document.getElementById("count-check"), session, {
    url: `${url}check/`,
    choices,
    feed,
    deal,
  });
  const reviewIfDue = setUpReview(document.getElementById("review"), session, {
    url: `${url}review/`,
    choices,
    deal,
  });
  setUpPlan(document.getElementById("bet-plan"), session, { url: `${url}plan/`, feed, resetChips });
  session.hooks.beforeBetting = () => reviewIfDue() || checks.openIfDue();

  function draw() {
    document.body.classList.toggle("is-counting", Boolean(choices.system));
    document.body.classList.toggle(
      "hides-cards-left",
      Boolean(choices.system) && !choices.cardsLeft,
    );
    const shows = {
      counts: choices.mode === "show",
      edge: choices.edge,
      covered: checks.isAsking(),
    };
    drawStrip(document.getElementById("count"), session.view, feed.shown, shows);
  }
  feed.onChange = ({ system }) => {
    choices.systemIs(system ?? "");
    session.refresh();
  };
  choices.onChange = () => {
    feed.askAgain();
    draw();
  };
  session.on("change", draw);
}
