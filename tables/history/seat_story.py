"""One seat's part in a finished round, arranged for reading."""

from typing import NamedTuple

from msgspec.structs import replace

from tables.engine.blackjack.actions import DecidedBy
from tables.engine.blackjack.results import (
    Decision,
    HandResult,
    RoundRecord,
    SeatResult,
    SideResult,
)
from tables.engine.blackjack.side_bets import SIDE_GAMES
from tables.engine.blackjack.words import action_words
from tables.engine.text import Text, chips, msg, nmsg
from tables.history.mistakes import Mark, Marks


class Choice(NamedTuple):
    action: Text
    by: DecidedBy
    better: Text | None = None  # if it was a mistake
    cost: int = 0

    @classmethod
    def of(cls, decision: Decision, mistake: Mark | None = None) -> "Choice":
        action = action_words(decision.action, decision.legal)
        if mistake is None:
            return cls(action, decision.by)
        return cls(action, decision.by, action_words(mistake.better, decision.legal), mistake.cost)

    @property
    def forced(self) -> bool:
        return self.by is not DecidedBy.PLAYER

    @property
    def label(self) -> Text:
        match self.by:
            case DecidedBy.CLOCK:
                # Translators: The table took this action, such as "Stand", when time ran out.
                return msg("%(action)s (by the clock)", action=self.action)
            case DecidedBy.LEAVING:
                # Translators: The table took this action, such as "Stand", for a player who left.
                return msg("%(action)s (on leaving)", action=self.action)
        return self.action

    @property
    def lesson(self) -> Text | None:
        """What is said of a mistake."""
        if self.better is None:
            return None
        if not self.cost:
            # Translators: The action is a button's label, such as "Stand". It may go in quotes.
            return msg("%(action)s was better, by under 0.01 chips on average.", action=self.better)
        # Translators: The action is a button's label, such as "Stand". It may go in quotes.
        return nmsg(
            "%(action)s was better, by %(count)s chip on average.",
            "%(action)s was better, by %(count)s chips on average.",
            chips(self.cost),
            action=self.better,
        )


class HandStory(NamedTuple):
    result: HandResult
    choices: list[Choice]


class Extra(NamedTuple):
    """Insurance, or a side bet."""

    label: Text
    stake: int
    net: int


class SeatStory(NamedTuple):
    result: SeatResult
    hands: list[HandStory]
    extras: list[Extra]
    judged: bool
    backed: str | None = None  # for a bet behind, the name of the seat's player

    @classmethod
    def of(cls, record: RoundRecord, number: int, marks: Marks | None) -> "SeatStory":
        """`marks` is None for a round that has not been judged yet."""
        seat = next(seat for seat in record.result.seats if seat.seat == number)
        # A split only ever moves later hands along, so a decision's hand keeps its index.
        choices = [
            (decision.hand, Choice.of(decision, marks.get(place) if marks else None))
            for place, decision in enumerate(record.decisions)
            if decision.seat == number
        ]
        hands = [
            HandStory(hand, [choice for of_hand, choice in choices if of_hand == index])
            for index, hand in enumerate(seat.hands)
        ]
        extras = [Extra(_side_label(side), side.stake, side.net) for side in seat.side_results]
        if seat.insurance:
            extras.append(Extra(msg("Insurance"), seat.insurance, seat.insurance_net))
        return cls(seat, hands, extras, judged=marks is not None or not choices)

    @classmethod
    def of_backer(cls, record: RoundRecord, player: int) -> "SeatStory":
        """The hands that they had a stake on, with their own amounts and no decisions."""
        backing = next(each for each in record.behind if each.player == player)
        seat = next(seat for seat in record.result.seats if seat.seat == backing.seat)
        hands = tuple(
            replace(hand, stake=stake, net=net)
            for hand, stake, net in zip(seat.hands, backing.stakes, backing.nets, strict=True)
            if stake
        )
        result = SeatResult(
            seat=seat.seat,
            player=player,
            name=backing.name,
            bot=False,
            stack_before=backing.stack_before,
            bet=backing.bet,
            hands=hands,
            insurance=0,
            insurance_net=0,
            side_results=(),
            net=backing.net,
        )
        return cls(result, [HandStory(hand, []) for hand in hands], [], True, backed=seat.name)

    @property
    def mistakes(self) -> list[Choice]:
        return [choice for hand in self.hands for choice in hand.choices if choice.better]


def _side_label(side: SideResult) -> Text:
    game = SIDE_GAMES[side.side_bet]
    # Translators: A side bet and how it came out, such as "21+3: Flush".
    return msg("%(bet)s: %(hand)s", bet=game.title, hand=game.hands[side.hand].name)
