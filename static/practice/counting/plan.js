/** The dialog that takes a bet ramp and a bankroll. */

import { CHIP } from "../../js/chips.js";
import { element, parts, setText } from "../../js/dom.js";
import { post } from "./forms.js";

/** @import {Session} from "../../play/session.js" */
/** @import {CountFeed} from "./feed.js" */

/**
 * @param {HTMLDialogElement} dialog
 * @param {Session} session
 * @param {{url: string, feed: CountFeed, resetChips: () => void}} counting
 */
export function setUpPlan(dialog, session, { url, feed, resetChips }) {
  const { form, ramp, bankroll, steps, problem, save } = parts(dialog);
  const savedBankroll = () => session.latest?.options.refill ?? 0;

  window.addEventListener("click", ({ target }) => {
    if (!(target instanceof Element && target.closest("[data-opens=bet-plan]"))) return;
    const plan = feed.newest?.plan;
    ramp.value = plan?.ramp ?? "";
    bankroll.value = String(savedBankroll() / CHIP);
    steps.replaceChildren(...(plan?.steps ?? []).map((words) => element("li", "", words)));
    setText(problem, "");
  });

  form.addEventListener("submit", async (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    const before = savedBankroll();
    save.disabled = true;
    const sent = await post(url, { ramp: ramp.value, bankroll: bankroll.value });
    save.disabled = false;
    setText(problem, sent.problem ?? "");
    if (!sent.answer) return;
    if (sent.answer.bankroll !== before) resetChips();
    feed.askAgain();
    dialog.close();
  });
}
