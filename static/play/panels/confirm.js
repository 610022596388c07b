/** Asks before something that cannot be taken back. */

import { parts, setText } from "../../js/dom.js";
import { SECOND_TAP_MS } from "../second-tap.js";

/**
 * @param {{title: string, text: string, action: string, option?: string}} question `action` names
 *   the button that goes ahead, and `option` a checkbox to offer with it
 * @returns {Promise<{option: boolean} | null>} null if the player thinks better of it
 */
export function confirmFirst({ title, text, action, option = "" }) {
  const dialog = document.getElementById("confirm");
  const { question, consequence, choice, choiceLabel, proceed } = parts(dialog);
  setText(question, title);
  setText(consequence, text);
  setText(proceed, action);
  setText(choiceLabel, option);
  choice.hidden = !option;
  choice.control.checked = false;
  proceed.disabled = true;
  const arming = setTimeout(() => {
    proceed.disabled = false;
  }, SECOND_TAP_MS);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      if (dialog.open) return; // the event comes a frame late, and this one ended the last question
      clearTimeout(arming);
      resolve(dialog.returnValue ? { option: choice.control.checked } : null);
    };
  });
}
