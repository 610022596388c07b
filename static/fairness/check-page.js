/** "Check this shoe": runs the check, and shows its verdict and its working. */

import { cardElement } from "../js/cards.js";
import { element, nameElement, pageData, parts } from "../js/dom.js";
import { icon } from "../js/icons.js";
import { gettext, ngettext, sentences } from "../js/language.js";
import { shownName } from "../play/names.js";
import { checkShoe } from "./check.js";
import { recall } from "./memory.js";
import { DECK } from "./shuffle.js";

/** @import {Finding} from "./check.js" */
/** @import {Deal} from "./dealing-order.js" */

const MARKS = {
  // Translators: Read aloud before a part of the shoe check that found nothing wrong.
  pass: ["check", gettext("Passed:")],
  // Translators: Read aloud before a part of the shoe check that found something wrong.
  fail: ["close", gettext("Failed:")],
  // Translators: Read aloud before a remark on the shoe check.
  note: ["help", gettext("Note:")],
};

const root = document.getElementById("check");
const page = parts(root);
const { slug, shoe, created, illegal } = root.dataset;
const record = pageData("record");
const names = pageData("names");

try {
  const room = { created: Date.parse(created), illegal };
  const { cards, dealt, deals, findings } = checkShoe(record, recall(slug, Number(shoe)), room);
  showVerdict(...verdictOn(findings, dealt.length));
  page.findings.append(...findings.map(findingItem));
  if (dealt.length || deals.length) showCards(cards, dealt, deals);
} catch (error) {
  showVerdict(
    "fail",
    gettext("This shoe could not be checked"),
    gettext("Its record is unreadable: %(error)s", { error: error.message }),
  );
}

/** @type {(findings: Finding[], dealt: number) => [string, string, string]} */
function verdictOn(findings, dealt) {
  const states = findings.map(({ state }) => state);
  if (states.includes("fail")) {
    const advice = gettext("Download the record, and show it to whoever runs this room.");
    return ["fail", gettext("This shoe does not match"), advice];
  }
  if (!dealt) {
    return [
      "pass",
      gettext("No cards to check"),
      gettext("This shoe was retired before it was ever shuffled."),
    ];
  }
  const done = gettext(
    "Your browser shuffled this shoe again, and got the same cards in the same order.",
  );
  const rest = states.includes("note")
    ? gettext("The notes below say what your browser could not see for itself.")
    : gettext("Nobody changed a card after the first bet.");
  return ["pass", gettext("Every card matches"), sentences(done, rest)];
}

/** @type {(state: string, title: string, summary: string) => void} */
function showVerdict(state, title, summary) {
  page.verdict.dataset.state = state;
  page.seal.append(icon(MARKS[state][0]));
  page.title.textContent = title;
  page.summary.textContent = summary;
}

function mark(/** @type {string} */ state) {
  const [name, word] = MARKS[state];
  const seal = element("span", "seal", icon(name), element("span", "visually-hidden", `${word} `));
  seal.dataset.state = state;
  return seal;
}

function findingItem(/** @type {Finding} */ { state, title, text }) {
  const words = element("div", "", element("b", "", title), element("p", "soft", text));
  return element("li", "", mark(state), words);
}

/** @type {(cards: string[], dealt: string[], deals: Deal[]) => void} */
function showCards(cards, dealt, deals) {
  const burnt = placedCard(cards[0], 0, cards[0] !== dealt[0]);
  const unseen = element("p", "soft", gettext("Set aside face down, after the shuffle."));
  const burn = [
    // Translators: The first card of a shoe, which is never played.
    element("b", "deal__name", gettext("Burn card")),
    element("div", "", burnt),
    unseen,
  ];
  page.deals.append(element("li", "deal", ...burn), ...deals.map((deal) => dealItem(deal, cards)));

  const left = cards.slice(dealt.length);
  page.undealt.hidden = !left.length;
  page.undealtTitle.textContent = ngettext(
    "%(count)s card never dealt",
    "%(count)s cards never dealt",
    left.length,
  );
  const fill = () =>
    page.undealtCards.append(...left.map((card, index) => placedCard(card, dealt.length + index)));
  page.undealt.addEventListener("toggle", fill, { once: true });
  page.cards.hidden = false;
}

/** @type {(deal: Deal, cards: string[]) => HTMLElement} */
function dealItem({ round, start, order, holders }, cards) {
  const odd = ({ card, place }) => card !== cards[place];
  const link = element("a", "", gettext("Round %(number)s", { number: String(round.round) }));
  // The room leaves out who played a round that this visitor may not open.
  const mayOpen = round.seats.some((seat) => seat.player);
  if (mayOpen) link.href = `/tables/${slug}/rounds/${round.round}/`;
  const name = element("div", "deal__name", mark(order.some(odd) ? "fail" : "pass"), link);
  // Translators: Of a round that was cancelled, with every stake returned.
  if (round.void) name.append(element("span", "tag", gettext("Void")));

  const due = order.map((each) => placedCard(cards[each.place] ?? null, each.place, odd(each)));
  const dry = start + order.length > record.decks * DECK.length;
  const source = dry
    ? gettext("From the seeds, with the discards reshuffled")
    : gettext("From the seeds");
  const hands = holders.flatMap((holder) =>
    holder.hands.map((hand) =>
      group(
        nameElement(nameOf(holder)),
        hand.map((each) => placedCard(each.card, each.place, odd(each))),
      ),
    ),
  );
  return element("li", "deal", name, group(source, due), element("div", "deal__hands", ...hands));
}

function nameOf(/** @type {Deal["holders"][number]} */ { seat, player, name }) {
  if (!seat) return gettext("Dealer");
  return shownName(names[player] || name || "") || gettext("Seat %(seat)s", { seat });
}

/** @type {(label: Node | string, cards: HTMLElement[]) => HTMLElement} */
function group(label, cards) {
  const row = element("div", "placed-cards", ...cards);
  return element("div", "deal__group", element("span", "deal__label", label), row);
}

/** @type {(card: string | null, place: number, odd?: boolean) => HTMLElement} */
function placedCard(card, place, odd = false) {
  const number = element("span", "", odd ? `✗${place + 1}` : String(place + 1));
  return element(
    "span",
    odd ? "placed placed--odd" : "placed",
    cardElement(card, { mini: true }),
    number,
  );
}
