"""Plays stacked rounds through the same game that live tables run."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from tables.engine.blackjack import play, settlement
from tables.engine.blackjack.bets import Bet, check_affordable, check_limits
from tables.engine.blackjack.results import RoundRecord
from tables.engine.blackjack.round import Box, Round, in_order_from
from tables.engine.blackjack.round_file import StackedAction, StackedRound, StackedSeat, read_round
from tables.engine.blackjack.step import RoundStep
from tables.engine.cards import Card
from tables.engine.events import Event
from tables.engine.refusal import ErrorCode, Refusal
from tables.engine.shoe import EmptyShoe, Shoe


class Replay(NamedTuple):
    record: RoundRecord
    events: list[Event]


def replay_round(document: object) -> RoundRecord:
    """Play one round of a round file to its end. Raises `Refusal`."""
    return _play(read_round(document)).record


def replay_record(record: RoundRecord) -> Replay:
    """A live round again, by today's engine, which may disagree with it or raise `Refusal`."""
    seats = [
        StackedSeat(
            seat.seat,
            seat.stack_before,
            Bet(seat.bet, {side.side_bet: side.stake for side in seat.side_results}),
            seat.player,
            seat.name,
            seat.bot,
        )
        for seat in record.result.seats
    ]
    actions = [StackedAction(each.seat, each.action, each.by) for each in record.decisions]
    void = record.result.void
    stacked = StackedRound(record.rules, seats, record.cards, actions, void, record.first_seat)
    return _play(stacked, record.result.round)


def _play(stacked: StackedRound, number: int = 1) -> Replay:
    shoe = Shoe(stacked.cards)
    events: list[Event] = []

    def draw() -> Card:
        nonlocal shoe
        card, shoe = shoe.deal()
        return card

    boxes = {seat.number: _box(stacked, seat) for seat in stacked.seats}
    boxes = {seat: boxes[seat] for seat in in_order_from(stacked.first_seat, boxes)}
    round_ = Round(number=number, boxes=boxes, first_seat=stacked.first_seat)
    step = RoundStep(stacked.rules, round_, draw, events.append)
    try:
        play.deal(step)
        for index, (seat, action, by) in enumerate(stacked.actions, start=1):
            with _naming(f"Action {index} ({seat} {action})"):
                if step.result:
                    raise Refusal(ErrorCode.NOT_YOUR_TURN, "The round is already over.")
                play.decide(step, seat, action, by)
    except EmptyShoe:
        if stacked.void is None or len(step.round.decisions) < len(stacked.actions):
            message = f"The round needs more than these {len(shoe.cards)} cards."
            raise Refusal(ErrorCode.OUT_OF_CARDS, message) from None
    if step.result is None:
        if stacked.void is None:
            message = f"The actions ran out with seat {step.round.awaited[0]} still to act."
            raise Refusal(ErrorCode.UNFINISHED, message)
        settlement.void_round(step, stacked.void)
    return Replay(settlement.record_of(step, shoe=1, cards=shoe.dealt, now=0), events)


def _box(stacked: StackedRound, seat: StackedSeat) -> Box:
    with _naming(f"Seat {seat.number}"):
        if seat.stack < 0:
            raise Refusal(ErrorCode.BAD_INPUT, "A stack cannot be negative.")
        check_limits(stacked.rules, seat.bet)
        check_affordable(seat.bet, seat.stack)
    return Box(
        seat=seat.number,
        player=seat.player,
        name=seat.name,
        bot=seat.bot,
        stack=seat.stack - seat.bet.total,
        bet=seat.bet,
    )


@contextmanager
def _naming(what: str) -> Iterator[None]:
    """Start any refusal's message with the part of the file that it is about."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal(refusal.code, f"{what}: {refusal.message}") from None
