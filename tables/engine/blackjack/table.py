"""The one door into the game: a command gives the next state and its events, or a refusal."""

from collections.abc import Callable
from typing import Any

from tables.engine.blackjack import (
    attendance,
    betting,
    commands,
    deadlines,
    events,
    play,
    seating,
    settlement,
    shoes,
)
from tables.engine.blackjack.refusal import Code, Refusal
from tables.engine.blackjack.rules import Rules
from tables.engine.blackjack.state import LeaveReason, Options, RetireReason, State
from tables.engine.blackjack.step import Step
from tables.engine.shoe import EmptyShoe

RAN_OUT = "The shoe and the discards ran out."


def open_table(rules: Rules, seed: bytes, options: Options | None = None) -> State:
    """An empty table, committed to its first shoe. `seed` is 32 secret random bytes."""
    return State(rules=rules, options=options or Options(), shoe=shoes.commit_shoe(1, rules, seed))


def apply(state: State, command: commands.Command, now: int, seed: bytes) -> Step:
    """Carry out a command at `now` (milliseconds), or raise `Refusal`. `state` is not changed.

    `seed` is 32 fresh secret bytes, used only if the table needs a new shoe.
    """
    step = Step(state, now, seed)
    try:
        _HANDLERS[type(command)](step, command)
        if step.state.round is None:
            _deal_if_ready(step)
        play.play_on(step)
    except EmptyShoe:
        settlement.void_round(step, RAN_OUT)
    if step.state.round is None:
        _between_rounds(step)
    deadlines.wind_clock(step)
    if step.events:
        step.update(version=state.version + 1)
    return step


def _deal_if_ready(step: Step) -> None:
    bettors = step.state.bettors
    if not step.state.options.open or all(seat.bot for seat in bettors):
        # Bots keep people company; they never play by themselves.
        for seat in bettors:
            betting.return_bet(step, seat)
    elif betting.everyone_ready(step.state):
        play.deal(step)


def _between_rounds(step: Step) -> None:
    if step.record:
        deadlines.allow_time_to_bet(step)
    for seat in step.state.seats.values():
        if not step.state.options.open:
            seating.unseat(step, seat, LeaveReason.CLOSED)
        elif seat.leaving:
            seating.unseat(step, seat, seat.leaving)
        elif seat.rounds_missed >= deadlines.IDLE_ROUNDS and not seat.bot:
            seating.unseat(step, seat, LeaveReason.IDLE)
    old_rules, new_rules = step.state.rules, step.state.next_rules
    if new_rules and not step.state.bettors:
        step.update(rules=new_rules, next_rules=None)
        step.emit(events.RulesChanged(new_rules))
        seating.fit_seats(step)
    if reason := _reason_to_retire(step, old_rules):
        shoes.retire_shoe(step, reason)


def _reason_to_retire(step: Step, old: Rules) -> RetireReason | None:
    state = step.state
    if step.record and step.record.result.void:
        return RetireReason.ROUND_VOID
    if state.shoe.cut_card_out:
        return RetireReason.CUT_CARD
    if (state.rules.decks, state.rules.penetration) != (old.decks, old.penetration):
        return RetireReason.RULES_CHANGED
    if state.shoe.shuffled and not state.people:
        return RetireReason.TABLE_EMPTIED if state.options.open else RetireReason.TABLE_CLOSED
    return None


def _configure(step: Step, command: commands.Configure) -> None:
    if command.options.clocks != step.state.options.clocks:
        step.update(clock=None)
    if command.options != step.state.options:
        step.update(options=command.options)
        step.emit(events.OptionsChanged(command.options))
    next_rules = None if command.rules == step.state.rules else command.rules
    if next_rules != step.state.next_rules:
        step.update(next_rules=next_rules)
        if step.state.bettors:
            step.emit(events.RulesAnnounced(next_rules))


def _say(step: Step, command: commands.Say) -> None:
    if not step.state.options.chat:
        raise Refusal(Code.NOT_ALLOWED, "Chat is off at this table.")
    if command.player in step.state.barred:
        raise Refusal(Code.NOT_ALLOWED, "The host has removed you from this table.")
    step.emit(events.Said(command.player, command.name, command.text, command.reaction, step.now))


_HANDLERS: dict[type[commands.Command], Callable[[Step, Any], None]] = {
    commands.Sit: seating.sit,
    commands.Leave: seating.leave,
    commands.SitOut: seating.sit_out,
    commands.Refill: seating.refill,
    commands.Remove: seating.remove,
    commands.Grant: seating.grant,
    commands.PlaceBet: betting.place_bet,
    commands.WithdrawBet: betting.withdraw_bet,
    commands.Act: play.act,
    commands.StandAhead: play.stand_ahead,
    commands.VoidRound: play.void,
    commands.Attend: attendance.attend,
    commands.Tick: deadlines.tick,
    commands.Resume: deadlines.resume,
    commands.Configure: _configure,
    commands.Say: _say,
}
