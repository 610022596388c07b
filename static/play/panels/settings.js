/** The host's "Table settings" dialog. The server draws its form, and again with any errors. */

import { element, parts, setText } from "../../js/dom.js";
import { gettext } from "../../js/language.js";
import "../../rules_form/rules.js";
import { reasonFor, UNREACHABLE } from "../../js/refusals.js";

/** @import {Session} from "../session.js" */

const REMIND_EVERY_MS = 20_000;

export class Settings {
  /** Unsaved changes outlast the dialog, so that the host can close it to take a turn. */
  #edited = false;
  #saving = false;
  #remindedAt = Number.NEGATIVE_INFINITY;
  #dialog;
  #holder;
  #session;

  /**
   * @param {HTMLDialogElement} dialog
   * @param {Session} session
   */
  constructor(dialog, session) {
    this.#dialog = dialog;
    this.#holder = parts(dialog).holder;
    this.#session = session;
    document.addEventListener("click", ({ target }) => {
      if (target.closest("[data-opens=settings]") && !this.#edited) this.#load();
      if (target === parts(dialog).discard) this.#load().then(() => this.#focus("[data-closes]"));
    });
    dialog.addEventListener("input", () => {
      this.#edited = true;
      parts(dialog).discard.hidden = false;
    });
    dialog.addEventListener("submit", (event) => {
      event.preventDefault();
      if (!this.#saving) this.#save(event.target);
    });
    for (const type of ["click", "input"]) dialog.addEventListener(type, () => this.#keepSeat());
  }

  async #load() {
    this.#edited = false;
    const waiting = element("p", "settings__waiting", gettext("Fetching the settings…"));
    waiting.setAttribute("role", "status");
    this.#holder.replaceChildren(waiting);
    const { html, refusal } = await answerTo(fetch("settings/"));
    if (!waiting.isConnected) return;
    if (html) this.#draw(html);
    else setText(waiting, refusal);
  }

  async #save(/** @type {HTMLFormElement} */ form) {
    const body = new URLSearchParams(new FormData(form));
    this.#saving = true;
    const { html, refusal } = await answerTo(
      fetch(form.action, { method: "POST", body, redirect: "manual" }),
    );
    this.#saving = false;
    this.#edited = Boolean(html || refusal);
    if (!this.#edited) return this.#dialog.close();
    if (html) this.#draw(html);
    else setText(parts(form).problem, refusal);
    this.#focus("[aria-invalid=true], [data-part=problem]");
  }

  #draw(/** @type {string} */ html) {
    const sections = () => [...this.#holder.querySelectorAll("details")];
    const wasOpen = sections().map(({ open }) => open);
    this.#holder.innerHTML = html;
    for (const [place, section] of sections().entries()) section.open ||= wasOpen[place];
  }

  #focus(/** @type {string} */ selector) {
    this.#dialog.querySelector(selector).focus();
  }

  /** Time spent in here is not idleness. */
  #keepSeat() {
    const session = this.#session;
    if (!session.latestSeat || performance.now() - this.#remindedAt < REMIND_EVERY_MS) return;
    this.#remindedAt = performance.now();
    session.sendQuietly({ type: "here" });
  }
}

/**
 * A form to show, or why there is none. It has neither when the settings were saved.
 * @param {Promise<Response>} request
 * @returns {Promise<{html?: string, refusal?: string}>}
 */
async function answerTo(request) {
  try {
    const response = await request;
    if (response.type === "opaqueredirect") return {};
    const html = await response.clone().text();
    return html.startsWith("<form") ? { html } : { refusal: await reasonFor(response) };
  } catch {
    return { refusal: UNREACHABLE };
  }
}
