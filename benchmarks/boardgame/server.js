// The second yardstick: a small blackjack on boardgame.io, with its in-memory store.
// It keeps no ledger or history and has no splits, insurance or clocks.

const { INVALID_MOVE } = require("boardgame.io/core");
const { Server } = require("boardgame.io/server");

const RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"];
const DECK = [..."CDHS"].flatMap((suit) => RANKS.map((rank) => rank + suit));
const SIX_DECKS = Array(6).fill(DECK).flat();
const CUT = SIX_DECKS.length * 0.75;

/** @param {string[]} cards */
function total(cards) {
  const points = cards.map((card) => (card[0] === "A" ? 1 : Number.parseInt(card, 10) || 10));
  const hard = points.reduce((sum, value) => sum + value, 0);
  return hard <= 11 && points.includes(1) ? hard + 10 : hard;
}

function draw(G, hand) {
  hand.cards.push(G.shoe[G.dealt++]);
  hand.total = total(hand.cards);
}

function deal({ G, random }) {
  if (G.dealt >= CUT) {
    G.shoe = random.Shuffle(SIX_DECKS);
    G.dealt = 0;
  }
  for (const hand of [...G.seats, G.dealer]) {
    hand.cards = [];
    draw(G, hand);
    draw(G, hand);
  }
  G.betting = false;
}

function settle(G) {
  while (G.dealer.total < 17) draw(G, G.dealer);
  const toBeat = G.dealer.total > 21 ? 0 : G.dealer.total;
  for (const seat of G.seats) {
    seat.net = seat.bet * (seat.total > 21 ? -1 : Math.sign(seat.total - toBeat));
    seat.stack += seat.bet + seat.net;
    seat.bet = 0;
  }
  G.round += 1;
  G.betting = true;
}

/** After the last seat's bet come the cards, and after its hand the dealer's. */
function pass(context) {
  const { G, ctx, events } = context;
  if (ctx.playOrderPos === ctx.numPlayers - 1) {
    if (G.betting) deal(context);
    else settle(G);
  }
  events.endTurn();
}

/** A move that is allowed only while betting, or only while playing. */
function move(betting, play) {
  return (context, ...args) =>
    context.G.betting === betting
      ? play(context, context.G.seats[context.playerID], ...args)
      : INVALID_MOVE;
}

const blackjack = {
  name: "blackjack",
  disableUndo: true,
  setup: ({ ctx, random }) => ({
    shoe: random.Shuffle(SIX_DECKS),
    dealt: 0,
    round: 1,
    betting: true,
    dealer: { cards: [], total: 0 },
    seats: ctx.playOrder.map(() => ({ stack: 100_000, bet: 0, net: 0, cards: [], total: 0 })),
  }),
  playerView: ({ G: { shoe: _shoe, ...shown } }) =>
    shown.betting ? shown : { ...shown, dealer: { cards: [shown.dealer.cards[0], null] } },
  moves: {
    bet: move(true, (context, seat, amount) => {
      seat.bet = amount;
      seat.stack -= amount;
      pass(context);
    }),
    hit: move(false, (context, seat) => {
      draw(context.G, seat);
      if (seat.total >= 21) pass(context);
    }),
    double: move(false, (context, seat) => {
      seat.stack -= seat.bet;
      seat.bet *= 2;
      draw(context.G, seat);
      pass(context);
    }),
    stand: move(false, pass),
  },
};

const address = { host: "127.0.0.1", port: Number(process.argv[2]) };
Server({ games: [blackjack], origins: false }).run({ port: address });
