"""Every change to a table: a command gives the next state and its events, or a refusal."""

from collections.abc import Callable
from typing import Any

from tables.engine.blackjack.rules import Rules
from tables.engine.table import (
    betting,
    carry_over,
    chat,
    clocks,
    commands,
    events,
    heat,
    heat_bets,
    host,
    idle,
    line,
    notices,
    pacing,
    presence,
    rebet,
    restore,
    rounds,
    seats,
    set_back,
    shoes,
    stacks,
)
from tables.engine.table.state import LeaveReason, Options, RetireReason, State
from tables.engine.table.step import Step


def open_table(rules: Rules, seed: bytes, options: Options | None = None) -> State:
    """An empty table, committed to its first shoe. `seed` is 32 secret random bytes."""
    return State(rules=rules, options=options or Options(), shoe=shoes.commit_shoe(1, rules, seed))


def apply(state: State, command: commands.Command, now: int, seed: bytes) -> Step:
    """Carry out a command at `now` (milliseconds), or raise `Refusal`. `state` is not changed.

    `seed` is 32 fresh secret bytes, used only if the table needs a new shoe.
    """
    step = Step(state, now, seed)
    if (sender := commands.sender_of(command)) is not None:
        step.note_sign_of_life(sender)
    (_HEAT_HANDLERS if state.heat else _HANDLERS)[type(command)](step, command)
    if state.heat:
        heat_bets.pass_the_turn(step, before=state)
    if step.state.round is None:
        _deal_if_ready(step)
    rounds.decide_for_absent(step)
    if step.state.round is None:
        _between_rounds(step)
    pacing.shorten_pauses(step)
    clocks.start_countdown(step)
    rebet.review(step)
    if step.record and step.state.heat:
        heat.note_landing(step)
    if step.events:
        step.update(version=state.version + 1)
    return step


def _deal_if_ready(step: Step) -> None:
    bettors = step.state.bettors
    if step.state.heat:
        heat_bets.deal_if_ready(step)
    elif not step.state.options.open or all(seat.bot for seat in bettors):
        # Bots keep people company; they never play by themselves.
        for seat in bettors:
            betting.return_bet(step, seat)
    elif not betting.yet_to_bet(step.state):
        rounds.deal(step)


def _between_rounds(step: Step) -> None:
    if step.state.heat:
        heat.between_rounds(step)
    elif step.record:
        idle.allow_time_to_bet(step)
    for seat in step.state.seats.values():
        if not step.state.options.open:
            seats.unseat(step, seat, LeaveReason.CLOSED)
        elif seat.leaving:
            seats.unseat(step, seat, seat.leaving)
    old_rules, new_rules = step.state.rules, step.state.next_rules
    if new_rules and not step.state.bettors:
        step.update(rules=new_rules, next_rules=None)
        step.emit(events.RulesChanged(new_rules))
        seats.fit_seats(step)
    if reason := _reason_to_retire(step, old_rules):
        shoes.retire_shoe(step, reason)


def _reason_to_retire(step: Step, old: Rules) -> RetireReason | None:
    state = step.state
    if state.shoe.retired and state.options.open:  # a closed table may never need another
        return state.shoe.retired
    if step.record and step.record.result.void:
        return RetireReason.ROUND_VOID
    if state.shoe.cut_card_out:
        return RetireReason.CUT_CARD
    if (state.rules.decks, state.rules.penetration) != (old.decks, old.penetration):
        return RetireReason.RULES_CHANGED
    if state.shoe.shuffled and not (state.seats if state.heat else state.people):
        return RetireReason.TABLE_EMPTIED if state.options.open else RetireReason.TABLE_CLOSED
    return None


_HANDLERS: dict[type[commands.Command], Callable[[Step, Any], None]] = {
    commands.Sit: seats.sit,
    commands.Leave: seats.leave,
    commands.LosePlace: line.lose_place,
    commands.SitOut: seats.sit_out,
    commands.Refill: stacks.refill,
    commands.Remove: host.remove,
    commands.Grant: stacks.grant,
    commands.TakeBack: stacks.take_back,
    commands.Rename: seats.rename,
    commands.CarryOver: carry_over.carry_over,
    commands.Here: lambda step, command: None,
    commands.Dismiss: notices.dismiss,
    commands.LetBack: host.let_back,
    commands.Unsay: chat.unsay,
    commands.PlaceBet: betting.place_bet,
    commands.WithdrawBet: betting.withdraw_bet,
    commands.AutoRebet: rebet.switch,
    commands.HoldRebet: rebet.hold,
    commands.SeedRebet: rebet.take_seed,
    commands.Act: rounds.act,
    commands.StandAhead: rounds.stand_ahead,
    commands.VoidRound: rounds.void,
    commands.Recover: rounds.recover,
    commands.Restored: restore.start_afresh,
    commands.Restarted: restore.give_up_shoe,
    commands.Attend: presence.attend,
    commands.Tick: clocks.tick,
    commands.Resume: clocks.resume,
    commands.ClockSetBack: set_back.shift_times,
    commands.Configure: host.configure,
    commands.Direct: heat.direct,
    commands.Say: chat.say,
}

_HEAT_HANDLERS: dict[type[commands.Command], Callable[[Step, Any], None]] = _HANDLERS | {
    commands.Sit: heat.sit,
    commands.Leave: heat.leave,
    commands.Rename: seats.show_new_name,  # the tournament names seats, to tell namesakes apart
    commands.Refill: heat.refuse_chips,
    commands.Grant: heat.refuse_chips,
    commands.TakeBack: heat.refuse_chips,
    commands.SitOut: heat_bets.sit_out,
    commands.PlaceBet: heat_bets.place_bet,
    commands.WithdrawBet: heat_bets.withdraw_bet,
    commands.AutoRebet: heat_bets.switch_rebet,
}
