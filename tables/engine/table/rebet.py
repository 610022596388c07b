"""Automatic rebet: the table repeats a player's last bet, for as long as they are playing."""

from typing import cast

from tables.engine.blackjack.bets import check_affordable, check_limits
from tables.engine.refusal import ErrorCode, Refusal
from tables.engine.table import betting, events, notice_facts, notices
from tables.engine.table.commands import AutoRebet, HoldRebet, PlaceBet, SeedRebet
from tables.engine.table.notice_facts import sentences
from tables.engine.table.pacing import TIMINGS
from tables.engine.table.state import NoticeKind, Seat, State
from tables.engine.table.step import Step
from tables.engine.text import Fact, msg


def switch(step: Step, command: AutoRebet) -> None:
    seat = step.seat_of(command.player)
    if command.on == seat.auto_rebet:
        return
    if command.on:
        seat = step.update_seat(seat.number, auto_rebet=True, sitting_out=False, break_until=0)
        _schedule(step, seat)
    else:
        turn_off(step, seat)
    step.emit(events.SeatChanged(seat.number))


def hold(step: Step, command: HoldRebet) -> None:
    seat = step.seat_of(command.player)
    betting.check_open(step.state, command.round)
    if seat.rebet_at:
        step.update_seat(seat.number, rebet_at=None)
        step.emit(events.SeatChanged(seat.number))


def take_seed(step: Step, command: SeedRebet) -> None:
    """Only the first is taken, so that each of a player's tabs knows whether its own counts."""
    seat = step.seat_of(command.player)
    betting.check_open(step.state, command.round)
    betting.check_seed(command.seed)
    if not wants_seed(step.state, seat):
        raise Refusal(ErrorCode.ILLEGAL_ACTION, msg("No bet of yours is waiting for a seed."))
    step.update_seat(seat.number, seed=command.seed)
    step.emit(events.SeatChanged(seat.number))


def wants_seed(state: State, seat: Seat) -> bool:
    """A seed must come after the shoe's commitment, so a bet that outlasts its shoe needs another.

    For the same reason, a rebet never takes the seed of the bet that it repeats.
    """
    is_betting = seat.rebet_at is not None or seat.bet is not None
    return is_betting and not seat.bot and seat.seed is None and not state.shoe.shuffled


def due_times(state: State) -> list[int]:
    return [seat.rebet_at for seat in state.seats.values() if seat.rebet_at]


def place(step: Step, *, last_call: bool = False) -> None:
    """Place the rebets that are due or, when the bets are about to close, all of them."""
    for seat in step.state.seats.values():
        bet = seat.last_bet
        if bet and seat.rebet_at and not seat.away and (last_call or seat.rebet_at <= step.now):
            round_ = step.state.round_number
            command = PlaceBet(seat.player, round_, bet.amount, bet.side_bets, seat.seed)
            betting.place_bet(step, command)


def review(step: Step) -> None:
    """Stop those that cannot go on and, if a round has just ended, set a time for the others."""
    for seat in step.state.seats.values():
        if not seat.auto_rebet:
            continue
        if step.record:
            seat = _schedule(step, seat)
        if reason := _reason_to_stop(step.state, seat):
            stop(step, seat, reason)


def stop(step: Step, seat: Seat, reason: Fact) -> None:
    """Turn it off without being asked to, and say why."""
    if seat.auto_rebet:
        turn_off(step, seat)
        step.emit(events.SeatChanged(seat.number))
        notices.tell(step, seat, NoticeKind.REBET, sentences(notice_facts.REBET_STOPPED, reason))


def turn_off(step: Step, seat: Seat) -> None:
    step.update_seat(seat.number, auto_rebet=False, rebet_at=None)


def _schedule(step: Step, seat: Seat) -> Seat:
    state = step.state
    if state.round or seat.bet or seat.last_bet is None:
        return seat
    results_seen = max(step.now, state.busy_until)
    return step.update_seat(seat.number, rebet_at=results_seen + TIMINGS[state.pace].rebet_ms)


def _reason_to_stop(state: State, seat: Seat) -> Fact | None:
    if seat.away:
        return notice_facts.AWAY
    if seat.absent:
        return notice_facts.OUT_OF_TIME
    if seat.rebet_at and seat.last_bet:
        try:
            check_limits(state.rules, seat.last_bet)
            check_affordable(seat.last_bet, seat.stack)
        except Refusal as refusal:
            return cast(Fact, refusal.text)
    return None
