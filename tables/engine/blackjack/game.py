"""The game one step at a time, for a program that tries a strategy of its own."""

from collections.abc import Callable, Iterable, Mapping
from random import Random
from typing import NamedTuple

from tables.engine.blackjack import play, settlement
from tables.engine.blackjack.actions import Action
from tables.engine.blackjack.legal import legal_actions
from tables.engine.blackjack.replay import take_bets
from tables.engine.blackjack.results import RoundResult
from tables.engine.blackjack.round_file import StackedRound, read_seats
from tables.engine.blackjack.rules import Rules
from tables.engine.blackjack.step import RoundStep
from tables.engine.cards import DECK, Card, parse_cards
from tables.engine.refusal import ErrorCode, Refusal
from tables.engine.shoe import EmptyShoe, Shoe


class Question(NamedTuple):
    """A seat's decision: its turn, or an offer of insurance or early surrender."""

    seat: int
    cards: tuple[Card, ...]
    upcard: Card
    legal: tuple[Action, ...]
    hands: int  # how many the seat has, which is more than one after a split


class Game:
    """A shoe under some rules, dealt as at a live table. A `Refusal` changes nothing.

    The same `seed` deals the same shoes. `cards` are dealt instead, in their order, with no burn
    card and no shuffle.
    """

    def __init__(
        self, rules: Rules, seed: int = 0, cards: str | Iterable[str] | None = None
    ) -> None:
        self.rules = rules
        self._stacked = cards is not None
        self._draw_below = Random(str(seed)).randrange
        self._step: RoundStep | None = None
        self._rounds = 0
        self._earlier: tuple[Card, ...] = ()  # what this shoe's finished rounds showed
        self._discards = 0
        self._shoe = self._new_shoe() if cards is None else Shoe(parse_cards(cards))

    def deal(self, *bets: int | Mapping[str, object]) -> None:
        """Start a round. Each seat has a bet in chips, or is a seat as in a round file.

        A seat with no `stack` can afford anything.
        """
        if self.question:
            raise Refusal(ErrorCode.UNFINISHED, "The last round still waits for a decision.")
        seats = [bet if isinstance(bet, Mapping) else {"bet": bet} for bet in bets]
        ample = {"stack": 100 * self.rules.max_bet}
        funded = [{**({} if "spot_of" in seat else ample), **seat} for seat in seats]
        stacked = StackedRound(self.rules, read_seats(funded, self.rules), (), [])
        round_ = take_bets(stacked, self._rounds + 1)
        self._play(RoundStep(self.rules, round_, self._draw, lambda event: None), play.deal)
        self._rounds += 1

    @property
    def question(self) -> Question | None:
        """What the round waits for, or None once it is over."""
        if not self._step or self._step.result:
            return None
        round_ = self._step.round
        seat = round_.awaited[0]
        hands, legal = round_.spots[seat].hands, legal_actions(self.rules, round_, seat)
        cards = hands[round_.hand_in_play(seat)].cards
        return Question(seat, cards, round_.dealer[0], legal, len(hands))

    def act(self, action: Action | str) -> None:
        """Answer the question, and play on to the next one or to the result."""
        if not (self._step and (question := self.question)):
            raise Refusal(ErrorCode.NOT_YOUR_TURN, "No round is waiting for a decision.")
        try:
            chosen = Action(str(action).strip().lower())
        except ValueError:
            message = f"{action!r} is not an action. Choose from {', '.join(question.legal)}."
            raise Refusal(ErrorCode.BAD_INPUT, message) from None
        step = RoundStep(self.rules, self._step.round, self._draw, lambda event: None)
        self._play(step, lambda step: play.decide(step, question.seat, chosen))

    @property
    def result(self) -> RoundResult:
        """Of the round that has just ended. Its amounts are hundredths of a chip."""
        if not (self._step and self._step.result):
            raise Refusal(ErrorCode.UNFINISHED, "There is no result until a round is over.")
        return self._step.result

    @property
    def seen(self) -> tuple[Card, ...]:
        """The cards shown since the last shuffle, for counting."""
        return self._earlier + (_face_up(self._step) if self._step and self.question else ())

    @property
    def decks_unseen(self) -> float:
        """With the burn card, and a hole card that is face down."""
        return self.rules.decks - len(self.seen) / len(DECK)

    def _play(self, step: RoundStep, move: Callable[[RoundStep], None]) -> None:
        before = self._shoe
        try:
            move(step)
        except EmptyShoe:
            if self._stacked:
                self._shoe = before
                message = f"The round needs more than these {len(before.cards)} cards."
                raise Refusal(ErrorCode.OUT_OF_CARDS, message) from None
            settlement.void_round(step, "The shoe ran out of cards.")
        self._step = step
        if not step.result:
            return
        if self._stacked:
            self._earlier += _face_up(step)
        elif self._shoe.position < self.rules.cards_before_cut:
            self._earlier += _face_up(step)
            self._discards = self._shoe.position
        else:
            self._shoe, self._earlier, self._discards = self._new_shoe(), (), 0

    def _new_shoe(self) -> Shoe:
        _burned, shoe = Shoe.of(self.rules.decks).shuffle(self._draw_below).deal()
        return shoe

    def _draw(self) -> Card:
        if not self._shoe.cards_left and self._discards:
            self._shoe = self._shoe.reshuffle_discards(self._discards, self._draw_below)
            self._earlier, self._discards = (), 0
        card, self._shoe = self._shoe.deal()
        return card


def _face_up(step: RoundStep) -> tuple[Card, ...]:
    round_ = step.round
    held = [card for spot in round_.spots.values() for hand in spot.hands for card in hand.cards]
    return (*held, *(round_.dealer[:1] if round_.hole_hidden else round_.dealer))
