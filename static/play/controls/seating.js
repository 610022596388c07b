/** Taking a seat, another spot or a place in line, taking a break and leaving. */

import { parts, setText } from "../../js/dom.js";
import { gettext } from "../../js/language.js";
import { mode } from "../mode.js";
import { confirmFirst } from "../panels/confirm.js";
import { Balance } from "./balance.js";

/** @import {Session} from "../session.js" */

/** On a table's address, it asks for a seat on arrival. */
const SIT = "#sit";
const LEAVING_MID_ROUND = {
  title: gettext("Leave in the middle of a round?"),
  text: gettext(
    "Your bet stays in. The table finishes your hand for you, and you keep what it wins.",
  ),
  action: gettext("Leave now"),
};

export class Seating {
  #wantsSeat = false;
  #session;
  #balance;
  #parts;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    this.#balance = new Balance(session);
    this.#parts = parts(document);
    const { anySeat, leave, takeBreak } = this.#parts;
    session.felt.root.addEventListener("click", ({ target }) => {
      const seat = Number(target.closest(".seat")?.dataset.seat);
      if (target.closest(".seat__add")) session.tap({ type: "add_spot" });
      else if (target.closest(".seat__drop")) session.tap({ type: "drop_spot", seat });
      else if (target.closest(".seat__sit")) this.#take(seat);
    });
    anySeat?.addEventListener("click", () =>
      session.placeInLine ? session.tap({ type: "leave_line" }) : this.ask({ type: "join" }),
    );
    leave.addEventListener("click", () => this.#leave());
    takeBreak.addEventListener("click", () =>
      session.tap({ type: "sit_out", on: !session.seat.sitting_out }),
    );
    this.#readAddress();
    addEventListener("hashchange", () => this.#readAddress());
    session.on("change", () => {
      if (!session.view) return;
      if (this.#wantsSeat && session.ready) this.#arrive();
      this.#draw();
    });
  }

  /** Whether there is a seat to be had, now or from a bot or an extra spot, once the line has been served. */
  get hasRoom() {
    const { seats, rules, line = [] } = this.#session.view;
    const people = seats.filter((seat) => !seat.bot && !seat.spot_of).length;
    return people + line.filter(({ away }) => !away).length < rules.seat_count;
  }

  /** Whether sitting here gives up a seat at another table. */
  get isMove() {
    return this.#balance.isElsewhere;
  }

  /** The request is taken off the address, so that a reload or Back does not repeat it. */
  #readAddress() {
    if (location.hash !== SIT) return;
    history.replaceState(history.state, "", location.pathname + location.search);
    this.#wantsSeat = true;
    this.#session.refresh();
  }

  async #arrive() {
    this.#wantsSeat = false;
    const { player, seat, view } = this.#session;
    if (player === null) return askForName();
    // Nobody gives up a seat for a place in line without pressing the button that says so.
    if (seat || !view.options.open || (this.isMove && !this.hasRoom)) return;
    // Not a tap, so the controls do not rest: Ready can be pressed at once.
    this.#heed(await this.#session.send({ type: "join", move: true }));
  }

  #take(/** @type {number} */ seat) {
    const session = this.#session;
    if (session.player === null) askForName();
    else if (session.seat) session.tap({ type: "add_spot", seat });
    else this.ask({ type: "sit", seat });
  }

  /** Sends a command that brings the player's chips here, from another table if need be. */
  async ask(/** @type {{type: string} & Record<string, unknown>} */ command) {
    this.#heed(await this.#session.tap({ ...command, move: this.isMove }));
  }

  #heed(/** @type {{code?: string} | undefined} */ answer) {
    if (answer?.code === "seated_elsewhere" || (answer && this.isMove)) this.#balance.update();
  }

  async #leave() {
    const { hooks, latestSeat } = this.#session;
    if (hooks.leave) hooks.leave();
    else if (!latestSeat?.hands.length) this.#session.tap({ type: "leave" });
    else if (await confirmFirst(LEAVING_MID_ROUND)) this.#session.send({ type: "leave" });
  }

  get #offer() {
    // Translators: The line is the queue for a seat.
    if (this.#session.placeInLine) return gettext("Leave the line");
    // Translators: To move is to give up a seat at another table for this one.
    if (this.hasRoom) return this.isMove ? gettext("Move here") : gettext("Take a seat");
    return this.isMove ? gettext("Move to this line") : gettext("Join the line");
  }

  #draw() {
    const { view, seat, backer, player, ready, felt, placeInLine } = this.#session;
    const { anySeat, leave, takeBreak, breakLabel } = this.#parts;
    const wanted = !seat && view.options.open && !mode.assigned;
    felt.offer({ seating: !wanted ? "none" : player !== null && ready ? "open" : "shut" });
    felt.offer({ spots: Boolean(seat) && view.phase === "betting" });
    if (anySeat) {
      anySeat.disabled = !(wanted && ready);
      anySeat.classList.toggle("button--primary", !placeInLine);
      setText(anySeat, this.#offer);
    }
    leave.hidden = !(seat || backer);
    takeBreak.hidden = !seat;
    leave.disabled = takeBreak.disabled = !ready || Boolean((seat ?? backer)?.leaving);
    setText(breakLabel, seat?.sitting_out ? gettext("End my break") : gettext("Take a break"));
  }
}

function askForName() {
  document.getElementById("guest-name")?.focus();
}
