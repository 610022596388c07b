/** The seed that goes with each bet: a fresh random one, or the player's own. */

import { setText } from "../js/dom.js";
import { gettext } from "../js/language.js";
import { randomHex } from "../play/connection.js";
import { recall, remember } from "./memory.js";

/** @import {Session} from "../play/session.js" */
/** @import {View} from "../play/types.js" */

const SEED = /^[A-Za-z0-9]{1,64}$/;

/**
 * A typed seed is sent only to a shoe that is promised and not yet shuffled, and serves one shoe:
 * a room that knew it beforehand could pick its own seed to suit.
 * @param {Session} session
 * @param {HTMLInputElement} input
 * @param {HTMLElement} help
 */
export function setUpOwnSeed(session, input, help) {
  const key = `soft17.seed.${session.slug}`;
  /** The last bet made before a shuffle. @type {{seed: string, shoe: number} | undefined} */
  let offered;
  /** The typed seed that the room has seen. @type {{seed: string, commitment: string} | undefined} */
  let sent;
  const typed = () => input.value.trim();

  function load() {
    try {
      const kept = JSON.parse(localStorage.getItem(key));
      [input.value, sent] = [kept?.text ?? "", kept?.sent];
    } catch {
      // Blocked, so the seed lasts only as long as the page.
    }
  }

  function save() {
    try {
      if (input.value || sent)
        localStorage.setItem(key, JSON.stringify({ text: input.value, sent }));
      else localStorage.removeItem(key);
    } catch {
      // Blocked or full.
    }
  }

  function forgetIfUsed(/** @type {View["shoe"]} */ shoe) {
    if (!sent || (shoe.commitment === sent.commitment && !shoe.player_seeds)) return;
    if (sent.seed === typed()) input.value = "";
    sent = undefined;
    save();
  }

  session.seed = (/** @type {View} */ { shoe }) => {
    forgetIfUsed(shoe);
    if (shoe.player_seeds) return randomHex();
    if (SEED.test(typed())) {
      sent = { seed: typed(), commitment: shoe.commitment };
      save();
    }
    offered = { seed: SEED.test(typed()) ? typed() : randomHex(), shoe: shoe.number };
    // Until this bet is answered, it is not known which seed the room has.
    const unanswered = { bet: undefined, seedSent: true };
    remember(session.slug, shoe.number, (known) => known && { ...known, ...unanswered });
    return offered.seed;
  };

  session.on("accepted", ({ seed, round }) => {
    if (!seed || seed !== offered?.seed) return;
    const bet = { seed, round, player: session.player };
    remember(session.slug, offered.shoe, (known) => known && { ...known, bet });
  });

  function draw() {
    const { view, seat } = session;
    if (!view) return;
    forgetIfUsed(view.shoe);
    const invalid = Boolean(typed()) && !SEED.test(typed());
    input.setAttribute("aria-invalid", String(invalid));
    help.className = invalid ? "field__error" : "field__help";
    setText(help, invalid ? objection() : promise(view, Boolean(seat?.bet)));
  }

  const objection = () =>
    gettext(
      "Use 1 to 64 letters (A to Z) and digits, with no spaces. Until then a random seed is sent.",
    );

  function promise(/** @type {View} */ { shoe }, /** @type {boolean} */ hasBet) {
    if (!typed())
      return gettext("Letters and digits that nobody could guess. It is used for one shoe.");
    if (shoe.player_seeds)
      return gettext("This shoe is already shuffled, so your seed waits for the next.");
    const number = String(shoe.number);
    // Translators: "It" is the seed that the player typed.
    if (!hasBet) return gettext("It goes with your next bet, into shoe %(number)s.", { number });
    const mine = offered?.shoe === shoe.number ? offered : recall(session.slug, shoe.number)?.bet;
    if (mine?.seed === typed()) {
      // Translators: "It" is the seed that the player typed.
      return gettext("It went with your bet, into shoe %(number)s.", { number });
    }
    if (!mine && sent?.seed === typed()) {
      // Translators: "It" is the seed that the player typed.
      return gettext(
        "It was sent with your bet, but no answer was seen. Look for it among the players’ seeds after the deal.",
      );
    }
    return gettext(
      "Your bet went with another seed. To use this one, take the bet back and bet again.",
    );
  }

  load();
  input.addEventListener("input", () => {
    save();
    draw();
  });
  // Tabs share the seed, or each could use it for a shoe.
  addEventListener("storage", (event) => {
    if (event.key !== key) return;
    load();
    draw();
  });
  session.on("change", draw);
}
