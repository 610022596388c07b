"""One seat's part in a finished round, arranged for reading."""

from typing import NamedTuple

from tables.engine.blackjack.actions import Action, DecidedBy
from tables.engine.blackjack.results import Decision, HandResult, RoundRecord, SeatResult
from tables.engine.blackjack.side_bets import SIDE_GAMES

_MARKS = {DecidedBy.PLAYER: "", DecidedBy.CLOCK: "by the clock", DecidedBy.LEAVING: "on leaving"}


class Choice(NamedTuple):
    words: str
    mark: str  # empty when the player chose

    @classmethod
    def of(cls, decision: Decision) -> "Choice":
        words = decision.action.title()
        if decision.action is Action.DECLINE:
            words = "Play on" if Action.SURRENDER in decision.legal else "No insurance"
        return cls(words, _MARKS[decision.by])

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

    @classmethod
    def of(cls, record: RoundRecord, number: int) -> "SeatStory":
        seat = next(seat for seat in record.result.seats if seat.seat == number)
        # A split only ever moves later hands along, so a decision's hand keeps its index.
        decisions = [decision for decision in record.decisions if decision.seat == number]
        hands = [
            HandStory(hand, [Choice.of(each) for each in decisions if each.hand == index])
            for index, hand in enumerate(seat.hands)
        ]
        extras = [
            Extra(
                SIDE_GAMES[side.side_bet].title, side.stake, side.hand.replace("_", " "), side.net
            )
            for side in seat.side_results
        ]
        if seat.insurance:
            extras.append(Extra("Insurance", seat.insurance, "", seat.insurance_net))
        return cls(seat, hands, extras)
