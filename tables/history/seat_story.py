"""One seat's part in a finished round, arranged for reading."""

from typing import NamedTuple

from tables.engine.blackjack.actions import DecidedBy
from tables.engine.blackjack.results import Decision, HandResult, RoundRecord, SeatResult
from tables.engine.blackjack.side_bets import SIDE_GAMES
from tables.engine.blackjack.words import action_words
from tables.engine.chips import CHIP, format_chips
from tables.history.mistakes import Mark, Marks

_MARKS = {DecidedBy.PLAYER: "", DecidedBy.CLOCK: "by the clock", DecidedBy.LEAVING: "on leaving"}


class Choice(NamedTuple):
    words: str
    mark: str  # empty when the player chose
    better: str = ""  # empty unless it was a mistake
    cost: int = 0

    @classmethod
    def of(cls, decision: Decision, mistake: Mark | None = None) -> "Choice":
        words = str(action_words(decision.action, decision.legal))
        if mistake is None:
            return cls(words, _MARKS[decision.by])
        return cls(words, "", str(action_words(mistake.better, decision.legal)), mistake.cost)

    @property
    def lesson(self) -> str:
        """What is said of a mistake."""
        amount = format_chips(self.cost) if self.cost else "under 0.01"
        chips = "chip" if self.cost == CHIP else "chips"
        return f"{self.better} was better, by {amount} {chips} on average."

    def __str__(self) -> str:
        return f"{self.words} ({self.mark})" if self.mark else self.words


class HandStory(NamedTuple):
    result: HandResult
    choices: list[Choice]


class Extra(NamedTuple):
    """Insurance, or a side bet."""

    title: str
    stake: int
    why: str
    net: int


class SeatStory(NamedTuple):
    result: SeatResult
    hands: list[HandStory]
    extras: list[Extra]
    judged: bool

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
        extras = [
            Extra(
                str(SIDE_GAMES[side.side_bet].title),
                side.stake,
                side.hand.replace("_", " "),
                side.net,
            )
            for side in seat.side_results
        ]
        if seat.insurance:
            extras.append(Extra("Insurance", seat.insurance, "", seat.insurance_net))
        return cls(seat, hands, extras, judged=marks is not None or not choices)

    @property
    def mistakes(self) -> list[Choice]:
        return [choice for hand in self.hands for choice in hand.choices if choice.better]
