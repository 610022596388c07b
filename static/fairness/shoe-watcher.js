/** Watches a table's socket, and remembers each shoe's promise, its cards and its payouts. */

import { dealtText, isOfEarlierTable, remember } from "./memory.js";

/** @import {Session} from "../play/session.js" */
/** @import {TableEvent, View} from "../play/types.js" */

/**
 * @param {Session} session
 * @param {number} created when the table was made
 */
export function setUpShoeWatcher(session, created) {
  const { slug } = session;
  let version = -1;
  let shoe = 0;
  /** The round being dealt, if it has been seen from its start.
   * @type {{seat: number, card: string | null}[] | null} */
  let cards = null;
  /** @type {Record<number, number>} what that round has paid each seat */
  let nets = {};
  /** @type {Map<number, {round: number, seat: number, net: number}>} each backer's latest result */
  const backed = new Map();

  function see(/** @type {View["shoe"]} */ { number, commitment, player_seeds: seeds }) {
    shoe = number;
    remember(slug, number, (known) => {
      const kept = isOfEarlierTable(known, { commitment, created })
        ? { earlier: known.commitment }
        : known;
      const memory = { at: Date.now(), commitment, early: !seeds, ...kept };
      if (commitment !== memory.commitment) return { changedTo: commitment, ...memory };
      return { playerSeeds: seeds ?? undefined, created, ...memory };
    });
  }

  function follow(/** @type {TableEvent} */ event) {
    switch (event.type) {
      case "shoe_committed":
        shoe = event.shoe;
        break;
      case "shuffled":
        remember(slug, shoe, (known) => known && { playerSeeds: event.player_seeds, ...known });
        break;
      case "round_started":
        [cards, nets] = [[], {}];
        backed.clear();
        break;
      case "dealt":
        cards?.push({ seat: event.seat ?? 0, card: event.card });
        break;
      case "hole_shown":
        for (const dealt of cards ?? []) dealt.card ??= event.card;
        break;
      case "settled":
        nets[event.seat] = event.result.net;
        break;
      case "backers_changed":
        for (const { player, last } of event.backers) if (last) backed.set(player, last);
        break;
      case "round_ended":
        // A void round may end with its hole card still face down.
        if (cards && !event.void) keepRound(event.round, dealtText(cards));
        cards = null;
    }
  }

  function keepRound(/** @type {number} */ round, /** @type {string} */ text) {
    /** @type {Record<number, number[]>} */
    const behind = {};
    for (const last of backed.values()) {
      if (last.round === round) behind[last.seat] = [...(behind[last.seat] ?? []), last.net];
    }
    remember(
      slug,
      shoe,
      (known) =>
        known && {
          ...known,
          rounds: { [round]: text, ...known.rounds },
          nets: { [round]: nets, ...known.nets },
          ...(Object.keys(behind).length && { behind: { [round]: behind, ...known.behind } }),
        },
    );
  }

  session.on("message", (message) => {
    if (!message.view || (message.type === "frame" && message.version <= version)) return;
    if (message.since === version) message.events.forEach(follow);
    else if (message.version !== version) cards = null;
    version = message.version;
    see(message.view.shoe);
  });
}
