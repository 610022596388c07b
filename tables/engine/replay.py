"""Plays stacked rounds through the same door as live ones."""

from collections.abc import Iterator

from msgspec.structs import replace

from tables.engine.blackjack import commands
from tables.engine.blackjack.actions import DecidedBy
from tables.engine.blackjack.events import Acted
from tables.engine.blackjack.refusal import Code, Refusal
from tables.engine.blackjack.results import RoundRecord
from tables.engine.blackjack.shoes import SEED_BYTES
from tables.engine.blackjack.state import Bet, Options, State
from tables.engine.blackjack.step import Step
from tables.engine.blackjack.table import apply, open_table
from tables.engine.round_file import StackedRound, StackedSeat, read_round
from tables.engine.shoe import Shoe

# A stacked shoe is never shuffled, so there is nothing for a seed to hide.
_NO_SEED = bytes(SEED_BYTES)


def replay_round(document: object) -> RoundRecord:
    """Play one round of a round file to its end. Raises `Refusal`."""
    for step in _play(read_round(document)):
        if step.record and step.record.result.void:
            dealt = len(step.record.cards)
            raise Refusal(Code.OUT_OF_CARDS, f"The round needs more than these {dealt} cards.")
    if step.record is None:
        waiting = step.state.awaited[0].number
        raise Refusal(Code.UNFINISHED, f"The actions ran out with seat {waiting} still to act.")
    return step.record


def replay_record(record: RoundRecord) -> list[Step]:
    """A live round again, with its own seats and names: each seat's sit and bet, then the play."""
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
    actions = [(decision.seat, decision.action) for decision in record.decisions]
    stacked = StackedRound(record.rules, seats, record.cards, actions)
    steps = list(_play(stacked, record.result.round))
    if record.result.void and steps[-1].record is None:
        steps.append(apply(steps[-1].state, commands.VoidRound(record.result.void), 0, _NO_SEED))
    _mark_who_decided(steps, [decision.by for decision in record.decisions])
    return steps


def _stacked_table(stacked: StackedRound, round_number: int) -> State:
    state = open_table(stacked.rules, _NO_SEED, Options(clocks=False))
    shoe = replace(state.shoe, shoe=Shoe(stacked.cards), player_seeds=(), cut=10**9)
    return replace(state, shoe=shoe, round_number=round_number)


def _play(stacked: StackedRound, round_number: int = 1) -> Iterator[Step]:
    state = _stacked_table(stacked, round_number)

    def do(command: commands.Command, what: str) -> Step:
        nonlocal state
        try:
            step = apply(state, command, 0, _NO_SEED)
        except Refusal as refusal:
            raise Refusal(refusal.code, f"{what}: {refusal.message}") from None
        state = step.state
        return step

    # People first: with only bots at it, a table retires its shoe and returns their bets.
    seats = sorted(stacked.seats, key=lambda seat: seat.bot)
    for seat in seats:
        sit = commands.Sit(seat.player, seat.name, seat.stack, seat.number, seat.bot)
        yield do(sit, f"Seat {seat.number}")
    for seat in seats:
        bet = commands.PlaceBet(seat.player, round_number, seat.bet.amount, seat.bet.side_bets)
        yield do(bet, f"Seat {seat.number}")
    players = {seat.number: seat.player for seat in stacked.seats}
    for index, (number, action) in enumerate(stacked.actions, start=1):
        what = f"Action {index} ({number} {action})"
        if state.round is None:
            raise Refusal(Code.NOT_YOUR_TURN, f"{what}: The round is already over.")
        yield do(commands.Act(players[number], state.decision, action), what)


def _mark_who_decided(steps: list[Step], deciders: list[DecidedBy]) -> None:
    remaining = iter(deciders)
    for step in steps:
        step.events = [
            replace(event, by=next(remaining)) if isinstance(event, Acted) else event
            for event in step.events
        ]
