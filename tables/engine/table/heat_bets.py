"""Betting in a tournament: everyone bets every round, and in the final they bet in turn."""

from tables.engine.chips import CHIP
from tables.engine.refusal import ErrorCode, Refusal
from tables.engine.table import betting, notices, rebet, rounds
from tables.engine.table.commands import AutoRebet, PlaceBet, SitOut, WithdrawBet
from tables.engine.table.state import NoticeKind, State
from tables.engine.table.step import Step

BET_FOR_YOU = "Time ran out, so the table bet the minimum for you."


def place_bet(step: Step, command: PlaceBet) -> None:
    seat = step.seat_of(command.player)
    betting.check_open(step.state, command.round)
    if step.heat.is_decided:
        raise Refusal(ErrorCode.STALE, "This table has played its last round.")
    if step.heat.terms.final:
        if seat.bet:
            raise Refusal(ErrorCode.ILLEGAL_ACTION, "A bet in the final cannot be changed.")
        if seat not in betting.yet_to_bet(step.state):
            raise Refusal(ErrorCode.NOT_YOUR_TURN, "It is not your turn to bet.")
    betting.place_bet(step, command)


def withdraw_bet(step: Step, command: WithdrawBet) -> None:
    if step.heat.terms.final:
        raise Refusal(ErrorCode.ILLEGAL_ACTION, "A bet in the final cannot be taken back.")
    betting.withdraw_bet(step, command)


def switch_rebet(step: Step, command: AutoRebet) -> None:
    if step.heat.terms.final and command.on:
        raise Refusal(ErrorCode.ILLEGAL_ACTION, "In the final, each bet is made in its turn.")
    rebet.switch(step, command)


def sit_out(step: Step, command: SitOut) -> None:
    step.seat_of(command.player)
    if command.on:
        raise Refusal(ErrorCode.ILLEGAL_ACTION, "In a tournament, everyone plays every round.")


def time_out(step: Step) -> None:
    """Bet the minimum for those whose time is up."""
    state = step.state
    for seat in betting.yet_to_bet(state):
        least = PlaceBet(seat.player, state.round_number, state.rules.min_bet * CHIP)
        betting.place_bet(step, least)
        step.update_seat(seat.number, absent=not seat.bot)
        notices.tell(step, seat, NoticeKind.TIMED_OUT, BET_FOR_YOU)


def pass_the_turn(step: Step, before: State) -> None:
    """In the final, each player has a countdown of their own."""
    if step.heat.terms.final and _awaited(step.state) != _awaited(before):
        step.update(countdown=None)


def _awaited(state: State) -> list[int]:
    return [seat.number for seat in betting.yet_to_bet(state)]


def deal_if_ready(step: Step) -> None:
    state, heat = step.state, step.heat
    if heat.is_decided:
        for seat in state.bettors:
            betting.return_bet(step, seat)
    elif state.bettors and not (heat.terms.paused or betting.yet_to_bet(state)):
        rounds.deal(step)
