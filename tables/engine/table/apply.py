"""Every change to a table: a command gives the next state and its events, or a refusal."""

from collections.abc import Callable
from typing import Any

from tables.engine.blackjack.rules import Rules
from tables.engine.table import (
    assignments,
    backer_views,
    backers,
    betting,
    carry_over,
    chat,
    clocks,
    commands,
    events,
    host,
    line,
    notice_facts,
    notices,
    pacing,
    presence,
    rebet,
    rebuys,
    restore,
    rounds,
    seats,
    set_back,
    shoes,
    stacks,
    standing_notices,
)
from tables.engine.table.modes import mode_of
from tables.engine.table.state import LeaveReason, Options, RetireReason, State
from tables.engine.table.step import Step


def open_table(rules: Rules, seed: bytes, options: Options | None = None) -> State:
    """An empty table, committed to its first shoe. `seed` is 32 secret random bytes."""
    return State(rules=rules, options=options or Options(), shoe=shoes.commit_shoe(1, rules, seed))


def apply(state: State, command: commands.Command, now: int, seed: bytes) -> Step:
    """Carry out a command at `now` (milliseconds), or raise `Refusal`. `state` is not changed.

    `seed` is 32 fresh secret bytes, used only if the table needs a new shoe.
    """
    mode = mode_of(state.options)
    mode.check(state, command)
    step = Step(state, mode, now, seed)
    if (sender := commands.sender_of(command)) is not None:
        step.note_sign_of_life(sender)
    _HANDLERS[type(command)](step, command)
    if step.state.round is None:
        mode.deal_if_ready(step)
    rounds.decide_for_absent(step)
    if step.state.round is None:
        _between_rounds(step)
    pacing.shorten_pauses(step)
    clocks.start_countdown(step)
    rebet.review(step)
    standing_notices.review(step)
    backer_views.announce(step)
    mode.finish(step, command)
    if step.events:
        step.update(version=state.version + 1)
    return step


def _between_rounds(step: Step) -> None:
    step.mode.between_rounds(step)
    for player in step.state.players.values():
        if not step.state.options.open:
            seats.unseat(step, player, LeaveReason.CLOSED)
        elif player.leaving:
            seats.unseat(step, player, player.leaving)
    old_rules, new_rules = step.state.rules, step.state.next_rules
    if new_rules and not step.state.bettors:
        step.update(rules=new_rules, next_rules=None)
        step.emit(events.RulesChanged(new_rules))
        backers.return_bets(step, notice_facts.RULES_CHANGED)
        seats.fit_seats(step)
    backers.between_rounds(step)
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
    players = state.seats if step.mode.plays_without_people else state.people
    if state.shoe.shuffled and not players:
        return RetireReason.TABLE_EMPTIED if state.options.open else RetireReason.TABLE_CLOSED
    return None


def _withdraw(step: Step, command: commands.WithdrawBet) -> None:
    if command.player in step.state.backers:
        backers.withdraw(step, command)
    else:
        betting.withdraw_bet(step, command)


_HANDLERS: dict[type[commands.Command], Callable[[Step, Any], None]] = {
    commands.Sit: lambda step, command: step.mode.sit(step, command),
    commands.Leave: seats.leave,
    commands.AddSpot: seats.add_spot,
    commands.DropSpot: seats.drop_spot,
    commands.LeaveLine: line.step_out,
    commands.LosePlace: line.lose_place,
    commands.SitOut: seats.sit_out,
    commands.Refill: stacks.refill,
    commands.Rebuy: rebuys.take,
    commands.ResetChips: stacks.reset,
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
    commands.PlaceBets: betting.place_bets,
    commands.StandBehind: backers.stand_behind,
    commands.BetBehind: backers.bet,
    commands.WithdrawBet: _withdraw,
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
    commands.Assignment: assignments.carry_out,
    commands.Say: chat.say,
}
