"""The states that a round passes through, and where each card leads.

What is legal, what it pays and when the dealer draws are all asked of the game itself.
"""

from collections.abc import Callable
from functools import cache
from math import inf

from msgspec import Struct
from msgspec.structs import replace

from tables.engine.blackjack import legal
from tables.engine.blackjack.actions import Action
from tables.engine.blackjack.bets import Bet
from tables.engine.blackjack.counting.run import TENTHS
from tables.engine.blackjack.dealer import dealer_draws
from tables.engine.blackjack.hand import may_be_natural, score
from tables.engine.blackjack.round import Hand, HandStatus, Spot
from tables.engine.blackjack.rule_values import HoleCard
from tables.engine.blackjack.rules import Rules
from tables.engine.blackjack.simulator import nets
from tables.engine.blackjack.simulator.strategy import Strategy
from tables.engine.cards import Card

Cards = tuple[Card, ...]
_STACK = 100 * TENTHS  # enough for anything
_BET = Bet(TENTHS)
_ANY = Card("2S")  # the upcard does not change what a hand is paid


class Held(Struct, frozen=True):
    """The hand in play, and all that its player decides by, apart from the count."""

    cards: Cards
    upcard: Card
    hands: int = 1  # after a split, 2 stands for any number that leaves room for another
    insured: bool = False

    def spot(self, status: HandStatus = HandStatus.OPEN) -> Spot:
        hand = Hand(self.cards, 2 * TENTHS if status is HandStatus.DOUBLED else TENTHS, status)
        insurance = legal.cost(Action.INSURE, Hand((), TENTHS)) if self.insured else 0
        return Spot(seat=1, player=1, bet=_BET, hands=(hand,) * self.hands, insurance=insurance)


# These four wait for a card.
class HoleToCome(Struct, frozen=True):
    held: Held


class Dealing(Struct, frozen=True):
    cards: Cards = ()  # the player's first, and then the upcard


class Drawing(Struct, frozen=True):
    held: Held
    doubled: bool = False


class DealerDrawing(Struct, frozen=True):
    cards: Cards
    reasons: int


# These three are left at once, by way of what the machine does not remember: the hole card, the
# split hands still to play, and the nets so far.
class RoundOver(Struct, frozen=True):
    shift: int  # of the byte that the nets pay


class HandOver(Struct, frozen=True):
    upcard: Card
    nets: int


class Splitting(Struct, frozen=True):
    card: Card
    upcard: Card
    nets: int


State = HoleToCome | Dealing | Drawing | DealerDrawing | RoundOver | HandOver | Splitting
# The state that follows a card depends on the count. Each holds from its count up to the next.
Choice = tuple[tuple[float, State], ...]


class Transitions:
    def __init__(self, rules: Rules, strategy: Strategy) -> None:
        self._rules, self._strategy = rules, strategy
        self._first_met: dict[object, Cards] = {}
        # Many paths lead to one hand.
        self._turn = cache(self._decide)
        self._offers = cache(self._answer)
        self._nets = cache(lambda held, status: nets.of_hand(rules, held.spot(status)))

    def after(self, state: State, card: Card) -> Choice:
        match state:
            case Dealing((first, upcard)):
                held = Held(tuple(sorted((first, card))), upcard)
                if self._rules.hole_card is HoleCard.PEEK:
                    return _always(HoleToCome(held))
                return self._offers(held, False)
            case Dealing(cards):
                return _always(Dealing((*cards, card)))
            case HoleToCome(held):
                return self._offers(held, score((held.upcard, card)).natural)
            case Drawing(held, doubled=True):
                return _always(self._over(self._with(held, card), HandStatus.DOUBLED))
            case Drawing(held):
                return self._turn(self._with(held, card))
            case DealerDrawing(cards, reasons):
                return _always(self.dealers_turn((*cards, card), reasons))
        raise ValueError(f"{state} takes no card.")

    def dealers_turn(self, cards: Cards, reasons: int) -> State:
        total, soft, _ = dealer = score(cards)
        if reasons >= nets.HAND_TO_BEAT:
            if dealer_draws(self._rules.dealer_rule, total, soft):
                return DealerDrawing(self._alike(cards, 2), nets.HAND_TO_BEAT)
        elif reasons and len(cards) == 1 and may_be_natural(cards[0]):
            return DealerDrawing(cards, nets.NATURAL_MATTERS)
        return RoundOver(nets.ending_shift(dealer))

    def split_hand(self, split: Splitting, hands: int) -> State:
        """How each of a spot's hands starts, while it has this many."""
        most = self._rules.max_hands
        return Drawing(Held((split.card,), split.upcard, most if hands >= most else 2))

    def _answer(self, held: Held, dealer_natural: bool) -> Choice:
        """Insurance and early surrender, then the peek, and then the first decision."""

        def play_on(answer: Action) -> Choice:
            if answer is Action.SURRENDER:
                return _always(self._over(held, HandStatus.SURRENDERED))
            playing = replace(held, insured=answer is Action.INSURE)
            return _always(self._over(playing)) if dealer_natural else self._turn(playing)

        if not (offers := legal.offers(self._rules, held.spot(), held.upcard, _STACK)):
            return play_on(Action.DECLINE)
        return self._choose(held, (*offers, Action.DECLINE), play_on)

    def _decide(self, held: Held) -> Choice:
        if legal.is_charlie(self._rules, held.cards):
            return _always(self._over(held, HandStatus.CHARLIE))
        spot = held.spot()
        on_turn = self._rules, spot, spot.hands[0], held.upcard, _STACK
        if legal.stands_by_itself(*on_turn):
            return _always(self._over(held))
        actions = legal.hand_actions(*on_turn)
        return self._choose(held, actions, lambda action: _always(self._carry_out(held, action)))

    def _choose(
        self, held: Held, actions: tuple[Action, ...], follow: Callable[[Action], Choice]
    ) -> Choice:
        plays = self._strategy.plays(held.cards, held.upcard, actions, held.hands)
        choice: dict[float, State] = {}
        for (start, action), end in zip(plays.items(), [*plays, inf][1:], strict=True):
            choice |= {max(count, start): state for count, state in follow(action) if count < end}
        return tuple(choice.items())

    def _carry_out(self, held: Held, action: Action) -> State:
        match action:
            case Action.HIT | Action.DOUBLE:
                return Drawing(held, doubled=action is Action.DOUBLE)
            case Action.SPLIT:
                added = nets.of_split(self._rules, replace(held, hands=2).spot())
                return Splitting(held.cards[0], held.upcard, added)
            case Action.SURRENDER:
                return self._over(held, HandStatus.SURRENDERED)
        return self._over(held)

    def _over(self, held: Held, status: HandStatus = HandStatus.STOOD) -> State:
        paid_as = Held(self._alike(held.cards, 3), _ANY, held.hands, held.insured)
        return HandOver(held.upcard, self._nets(paid_as, status))

    def _with(self, held: Held, card: Card) -> Held:
        """Past two cards, a hand is played the same whatever their order, and split or not."""
        cards = (*held.cards, card)
        if len(cards) == 2:
            return replace(held, cards=cards)
        if self._strategy.exact_cards and score(cards).total <= 21:
            cards = tuple(sorted(cards))
        else:
            cards = self._alike(cards, self._rules.charlie or 3)
        return Held(cards, held.upcard, 1, held.insured)

    def _alike(self, cards: Cards, many: int) -> Cards:
        """One hand stands for all with its score and its number of cards, counted up to `many`."""
        return self._first_met.setdefault((score(cards), min(len(cards), many), many), cards)


def _always(state: State) -> Choice:
    return ((-inf, state),)
