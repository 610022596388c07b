"""Plays stacked rounds through the same game that live tables run."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from tables.engine.blackjack import play, settlement
from tables.engine.blackjack.bets import Bet, check_affordable, check_limits
from tables.engine.blackjack.results import RoundRecord
from tables.engine.blackjack.round import Round, Spot, StakeBehind, in_order_from
from tables.engine.blackjack.round_file import (
    StackedAction,
    StackedBacker,
    StackedRound,
    StackedSeat,
    read_round,
)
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
            [
                StackedBacker(each.stack_before, each.bet, each.player, each.name)
                for each in record.behind
                if each.seat == seat.seat
            ],
        )
        for seat in record.result.seats
    ]
    actions = [StackedAction(each.seat, each.action, each.by) for each in record.decisions]
    void = record.result.void
    stacked = StackedRound(record.rules, seats, record.cards, actions, void, record.first_seat)
    return _play(stacked._replace(void_in_showdown=record.void_in_showdown), record.result.round)


def _play(stacked: StackedRound, number: int = 1) -> Replay:
    shoe = Shoe(stacked.cards)
    events: list[Event] = []

    def draw() -> Card:
        nonlocal shoe
        card, shoe = shoe.deal()
        return card

    round_, stops = take_bets(stacked, number), stacked.void_in_showdown
    step = RoundStep(stacked.rules, round_, draw, events.append, lambda _: stops)
    try:
        play.deal(step)
        for index, (seat, action, by) in enumerate(stacked.actions, start=1):
            with _naming(f"Action {index} ({seat} {action})"):
                if step.result:
                    raise Refusal(ErrorCode.NOT_YOUR_TURN, "The round is already over.")
                play.decide(step, seat, action, by)
        if not (step.result or step.round.awaited):
            while shoe.cards_left and play.dealer_plays(step.rules, step.round):
                play.show_dealer_card(step)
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


def take_bets(stacked: StackedRound, number: int) -> Round:
    rules, spots, behind = stacked.rules, {}, {}
    stacks: dict[int, int] = {}
    taken: Counter[int] = Counter()

    def stake(player: int, stack: int, bet: Bet) -> None:
        if stack < 0:
            raise Refusal(ErrorCode.BAD_INPUT, "A stack cannot be negative.")
        check_limits(rules, bet)
        check_affordable(bet.total, stacks.setdefault(player, stack))
        stacks[player] -= bet.total

    for seat in stacked.seats:
        with _naming(f"Seat {seat.number}"):
            taken[seat.player] += 1
            if taken[seat.player] > rules.max_spots:
                message = f"Its player has more spots than max_spots, which is {rules.max_spots}."
                raise Refusal(ErrorCode.BAD_BET, message)
            stake(seat.player, seat.stack, seat.bet)
        spots[seat.number] = Spot(
            seat=seat.number, player=seat.player, name=seat.name, bot=seat.bot, bet=seat.bet
        )
        for place, (stack, bet, player, name) in enumerate(seat.behind, start=1):
            with _naming(f"Seat {seat.number}'s backer {place}"):
                if not rules.bet_behind:
                    raise Refusal(ErrorCode.BAD_BET, "Betting behind needs the rule bet_behind.")
                stake(player, stack, Bet(bet))
            behind[player] = StakeBehind(seat.number, player, name, bet, (bet,))
    return Round(
        number=number,
        spots={seat: spots[seat] for seat in in_order_from(stacked.first_seat, spots)},
        stacks=stacks,
        behind=behind,
        first_seat=stacked.first_seat,
    )


@contextmanager
def _naming(what: str) -> Iterator[None]:
    """Start any refusal's message with the part of the file that it is about."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal(refusal.code, f"{what}: {refusal.message}") from None
