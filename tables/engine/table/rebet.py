"""Automatic rebet: the table repeats a player's last bets, for as long as they are playing."""

from typing import cast

from tables.engine.blackjack.bets import Bet, check_affordable, check_limits
from tables.engine.refusal import ErrorCode, Refusal
from tables.engine.table import betting, events, notice_facts, notices
from tables.engine.table.commands import AutoRebet, HoldRebet, PlaceBets, SeedRebet
from tables.engine.table.notice_facts import sentences
from tables.engine.table.pacing import TIMINGS
from tables.engine.table.state import NoticeKind, Player, State
from tables.engine.table.step import Step
from tables.engine.text import Fact, msg


def switch(step: Step, command: AutoRebet) -> None:
    player = step.seated(command.player)
    if command.on == player.auto_rebet:
        return
    if command.on:
        player = step.update_player(player.id, auto_rebet=True, sitting_out=False, break_until=0)
        _schedule(step, player)
    else:
        turn_off(step, player)
    step.emit(events.SeatChanged(player.seat))


def hold(step: Step, command: HoldRebet) -> None:
    player = step.seated(command.player)
    betting.check_open(step.state, command.round)
    if player.rebet_at:
        step.update_player(player.id, rebet_at=None)
        step.emit(events.SeatChanged(player.seat))


def take_seed(step: Step, command: SeedRebet) -> None:
    """Only the first is taken, so that each of a player's tabs knows whether its own counts."""
    player = step.seated(command.player)
    betting.check_open(step.state, command.round)
    betting.check_seed(command.seed)
    if not wants_seed(step.state, player):
        raise Refusal(ErrorCode.ILLEGAL_ACTION, msg("No bet of yours is waiting for a seed."))
    step.update_player(player.id, seed=command.seed)
    step.emit(events.SeatChanged(player.seat))


def wants_seed(state: State, player: Player) -> bool:
    """A seed must come after the shoe's commitment, so a bet that outlasts its shoe needs another.

    For the same reason, a rebet never takes the seed of the bet that it repeats.
    """
    if player.bot or player.seed is not None or state.shoe.shuffled:
        return False
    return player.rebet_at is not None or state.has_bet(player.id)


def due_times(state: State) -> list[int]:
    return [player.rebet_at for player in state.players.values() if player.rebet_at]


def place(step: Step, *, last_call: bool = False) -> None:
    """Place the rebets that are due or, when the bets are about to close, all of them."""
    for player in step.state.players.values():
        is_due = player.rebet_at and (last_call or player.rebet_at <= step.now)
        if is_due and not player.away and (bets := _last_bets(step.state, player)):
            command = PlaceBets(player.id, step.state.round_number, bets, player.seed)
            betting.place_bets(step, command)


def review(step: Step) -> None:
    """Stop those that cannot go on and, if a round has just ended, set a time for the others."""
    for player in step.state.players.values():
        if not player.auto_rebet:
            continue
        if step.record:
            player = _schedule(step, player)
        elif player.rebet_at and not _last_bets(step.state, player):  # that spot has gone
            player = step.update_player(player.id, rebet_at=None)
        if reason := _reason_to_stop(step.state, player):
            stop(step, player, reason)


def stop(step: Step, player: Player, reason: Fact) -> None:
    """Turn it off without being asked to, and say why."""
    if player.auto_rebet:
        turn_off(step, player)
        step.emit(events.SeatChanged(player.seat))
        notices.tell(step, player, NoticeKind.REBET, sentences(notice_facts.REBET_STOPPED, reason))


def turn_off(step: Step, player: Player) -> None:
    step.update_player(player.id, auto_rebet=False, rebet_at=None)


def forget_last_bets(step: Step, player: int) -> None:
    for seat in step.state.seats_of(player):
        step.update_seat(seat.number, last_bet=None)


def _last_bets(state: State, player: Player) -> dict[int, Bet]:
    return {seat.number: seat.last_bet for seat in state.seats_of(player.id) if seat.last_bet}


def _schedule(step: Step, player: Player) -> Player:
    state = step.state
    if state.round or state.has_bet(player.id) or not _last_bets(state, player):
        return player
    results_seen = max(step.now, state.busy_until)
    return step.update_player(player.id, rebet_at=results_seen + TIMINGS[state.pace].rebet_ms)


def _reason_to_stop(state: State, player: Player) -> Fact | None:
    if player.away:
        return notice_facts.AWAY
    if player.absent:
        return notice_facts.OUT_OF_TIME
    if player.rebet_at:
        bets = _last_bets(state, player).values()
        try:
            for bet in bets:
                check_limits(state.rules, bet)
            check_affordable(sum(bet.total for bet in bets), player.stack)
        except Refusal as refusal:
            return cast(Fact, refusal.text)
    return None
