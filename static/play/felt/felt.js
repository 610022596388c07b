/**
 * The table itself: dealer, shoe, printed rules and seats. It knows nothing of the socket.
 *
 * A page loads felt.css, includes play/felt.html, gives `.felt` a width and a height
 * (the layout follows from those), and then:
 *
 *     const felt = new Felt(document.querySelector(".felt"), { player });
 *     felt.show(view);                 // at once
 *     await felt.play(events, view);   // at the events' own pace, ending on `view`
 *     await felt.play(events);         // the same, staying on the picture that they leave
 *     felt.hurry();                    // finish what is playing, at once
 *
 * `felt.view` is the picture on show, and a copy of it can be given to `show` later.
 */

import { pageData, parts } from "../../js/dom.js";
import { occasionOf } from "../occasions.js";
import { ownSeats, spotInPlay } from "../stakes.js";
import { advance, launch, seatAt, turnOver } from "./advance.js";
import { Afterimage } from "./afterimage.js";
import { celebrate } from "./celebrate.js";
import { HandSpot } from "./hand.js";
import { Headline } from "./headline.js";
import * as motion from "./motion.js";
import { showPrint } from "./print.js";
import { SeatSpot } from "./seat.js";
import { showShoe } from "./shoe.js";
import { layTiles } from "./tiles.js";

/** @import {Draft} from "./bets.js" */
/** @import {Seat, SideGames, TableEvent, View} from "../types.js" */

/**
 * What the visitor may do on the cloth.
 * @typedef {object} Offer
 * @property {Draft | null} draft
 * @property {"none" | "shut" | "open"} seating
 * @property {boolean} spots whether a player may add a spot or give one up
 * @property {{seat?: number} | null} backing any player can be picked, and `seat` has been
 */

export class Felt {
  /** @type {View | null} */
  view = null;
  /** @type {SideGames} */
  games = pageData("side-games");
  /** An event is on show (a card, once it has landed).
   * @type {(event: TableEvent, view: View, hurried: boolean) => void} */
  onEvent = () => {};
  /** A whole view is on show. @type {(view: View) => void} */
  onView = () => {};

  /** @type {SeatSpot[]} */
  #seats = [];
  #dealer = new HandSpot();
  /** @type {Offer} */
  #offer = { draft: null, seating: "none", spots: false, backing: null };
  /** The visitor's seat that is drawn largest. @type {number | undefined} */
  #large;
  #afterimage = new Afterimage(() => this.#draw());
  #hurried = false;
  /** @type {Set<() => void>} ends each wait that is under way */
  #waits = new Set();
  #parts;
  #headline;

  /**
   * @param {HTMLElement} root
   * @param {{player?: number | null}} [options] whose seat is "Your seat"
   */
  constructor(root, { player = null } = {}) {
    this.root = root;
    this.player = player;
    this.#parts = parts(root);
    this.#headline = new Headline(this.#parts.headline, this.#parts.curve);
    this.#parts.dealer.append(this.#dealer.root);
  }

  /** Shows a view at once. Let any `play` finish first. @param {View} view */
  show(view) {
    this.view = structuredClone(view);
    this.#draw();
    this.onView(this.view);
  }

  /**
   * Shows events one by one. One `play` must finish before the next begins.
   * @param {TableEvent[]} events
   * @param {View} [view]
   * @param {{hurried?: boolean}} [options]
   */
  async play(events, view, { hurried = false } = {}) {
    this.#hurried = hurried;
    if (view && this.view) this.view.pace = view.pace;
    // Time lost to slow drawing is made up, but never by more than half of any one pause.
    let due = performance.now();
    let landed = Promise.resolve();
    for (const event of events) {
      due = Math.max(due + event.after, performance.now() + event.after / 2);
      if (event.type === "dealt" || event.type === "hole_shown") {
        await this.#until(due);
        this.#launch(event);
        const flown = this.#until(performance.now() + this.#flight);
        landed = Promise.all([landed, flown]).then(() => this.#land(event, view));
      } else if (event.type === "cut_card_out") {
        landed = landed.then(() => this.#land(event, view));
      } else {
        await landed;
        await this.#leadUpTo(event, due);
        this.#land(event, view);
      }
    }
    await landed;
    if (view) this.show(view);
    else this.#draw();
  }

  hurry() {
    this.#hurried = true;
    for (const end of this.#waits) end();
    for (const animation of this.root.getAnimations({ subtree: true })) animation.cancel();
  }

  /**
   * Shows what the visitor may do on the cloth. The page listens for clicks on its buttons.
   * @param {Partial<Offer>} offer
   */
  offer(offer) {
    const merged = structuredClone({ ...this.#offer, ...offer });
    if (JSON.stringify(merged) === JSON.stringify(this.#offer)) return;
    // Whoever changes their bet wants to see it, and has done with the last round's cards.
    if (this.#offer.draft && offer.draft) this.#afterimage.drop();
    this.#offer = merged;
    if (this.view) this.#draw();
  }

  /** Takes away the last round's cards, if they have been left on show. */
  clear() {
    this.#afterimage.drop();
    this.#draw();
  }

  /** Floats `content` over a player's seat, if they have one.
   * @type {(player: number, content: Element) => void} */
  float(player, content) {
    const seat = this.view?.seats.find((each) => each.player === player);
    if (seat) motion.float(this.#parts.cloth, content, this.#seats[seat.seat - 1].parts.plate);
  }

  get #flight() {
    return motion.flightAt(this.view.pace);
  }

  async #leadUpTo(/** @type {TableEvent} */ event, /** @type {number} */ due) {
    const hole = this.#dealer.cards[1];
    if (event.type === "peeked" && hole && !this.#hurried) motion.peek(hole, this.#flight);
    if (event.type === "round_ended" && this.view.pace === "instant") {
      this.#afterimage.keep(this.view);
    } else if (event.type === "round_ended") {
      await this.#until(due - this.#flight);
      const cards = this.#hurried ? [] : this.root.querySelectorAll(".fan .card");
      for (const card of cards) motion.sweep(card, this.#parts.discards, this.#flight);
    }
    await this.#until(due);
  }

  #launch(/** @type {TableEvent} */ event) {
    const dealt = event.type === "dealt";
    (dealt ? launch : turnOver)(this.view, event);
    if (this.#hurried) return;
    this.#draw();
    const hand = event.seat ? this.#seats[event.seat - 1]?.hands[event.hand] : this.#dealer;
    if (!hand) return;
    hand.arrange();
    if (dealt) motion.deal(hand.cards.at(-1), this.#parts.shoe, this.#flight);
    else motion.flip(hand.cards[1], this.#flight);
  }

  #land(/** @type {TableEvent} */ event, /** @type {View | undefined} */ next) {
    advance(this.view, event, next);
    if (event.type === "round_started") {
      this.#afterimage.drop();
      this.#parts.cheer.replaceChildren();
    }
    if (!this.#hurried) {
      this.#draw();
      if (event.type === "shuffled") motion.shuffle(this.#parts.shoe, this.#flight);
      if (event.type === "settled") this.#pay(event);
      const occasion = occasionOf(event, this.view, this.player);
      if (occasion) celebrate(this.#parts.cheer, occasion, this.#flight);
    }
    this.onEvent(event, this.view, this.#hurried);
  }

  #pay(/** @type {TableEvent} */ { seat, result }) {
    const spot = this.#seats[seat - 1];
    if (!spot || !result.net) return;
    const { dealer } = this.#parts;
    const stops =
      result.net > 0 ? [dealer, spot.stakePlace, spot.parts.plate] : [spot.stakePlace, dealer];
    motion.slideChips(this.#parts.cloth, Math.abs(result.net), stops, this.#flight);
  }

  #draw() {
    const { root } = this;
    const view = this.#afterimage.over(this.view);
    const draft = view === this.view ? this.#offer.draft : null;
    const own = ownSeats(view, this.player);
    this.#large = this.#largest(view, own, draft)?.seat;
    root.dataset.phase = view.phase;
    root.style.setProperty("--flight", `${this.#flight}ms`);
    root.classList.toggle("felt--seated", own.length > 0);
    this.#headline.show(view.wording.headline.join(" · "));
    showPrint(this.#parts, view, this.games, draft?.circle);
    this.#dealer.show(view.dealer);
    showShoe(this.#parts, view);
    this.#laySeats(Math.max(view.rules.seat_count, ...view.seats.map(({ seat }) => seat)));
    this.#seats.forEach((spot, index) => {
      const seat = own.find((each) => each.seat === index + 1) ?? seatAt(view, index + 1);
      spot.show(view, seat, { ...this.#offer, draft, own, mine: this.#large === index + 1 });
    });
    layTiles(root);
  }

  /** Between turns it stays as it was. @type {(view: View, own: Seat[], draft: ?Draft) => Seat} */
  #largest(view, own, draft) {
    const at = (/** @type {number} */ number) => own.find(({ seat }) => seat === number);
    if (view.phase === "betting") return at(draft?.seat) ?? own[0];
    const dealt = own.filter(({ hands }) => hands.length);
    return (
      spotInPlay(own, view) ?? dealt.find((each) => each === at(this.#large)) ?? dealt[0] ?? own[0]
    );
  }

  #laySeats(/** @type {number} */ count) {
    if (count === this.#seats.length) return;
    this.#seats = Array.from({ length: count }, (_, index) => {
      const spot = new SeatSpot(index + 1, this.games);
      // From 0 in the middle to 1 at the ends of a full table.
      spot.root.style.setProperty("--arc", String(((index - (count - 1) / 2) / 3) ** 2));
      return spot;
    });
    this.#parts.seats.replaceChildren(...this.#seats.map((spot) => spot.root));
  }

  #until(/** @type {number} */ time) {
    const wait = time - performance.now();
    if (this.#hurried || wait <= 0) return Promise.resolve();
    return new Promise((resolve) => {
      const end = () => {
        clearTimeout(timer);
        this.#waits.delete(end);
        resolve();
      };
      const timer = setTimeout(end, wait);
      this.#waits.add(end);
    });
  }
}
