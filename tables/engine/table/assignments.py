"""Carrying out a tournament's `Assignment`: the table does whatever it has not done already."""

from msgspec.structs import replace

from tables.engine.table import (
    backers,
    button,
    carry_over,
    events,
    notice_facts,
    rebuys,
    rounds,
    seats,
)
from tables.engine.table.commands import AssignedPlayer, Assignment, Sit, VoidRound
from tables.engine.table.scoresheet import Scorecard, Scoresheet
from tables.engine.table.state import LeaveReason
from tables.engine.table.step import Step

# Time for everyone to hear who is through, and to find the final's table.
BEFORE_THE_FINAL_MS = 5000


def carry_out(step: Step, assignment: Assignment) -> None:
    if not step.state.options.open:
        return
    before = step.state.scoresheet
    sheet = before or Scoresheet(
        tournament=assignment.tournament,
        stage=assignment.stage,
        opens_at=step.now + BEFORE_THE_FINAL_MS if assignment.stage.final else 0,
        minimums=assignment.stage.minimums(step.state.rules),
    )
    sheet = replace(sheet, no_final=assignment.no_final)
    step.update(scoresheet=replace(sheet, paused=assignment.paused, stopped=assignment.stopped))
    if before and step.scoresheet != before:
        step.emit(events.TournamentChanged())
    name = assignment.title or step.state.options.name
    fans_refill = max((sheet.stage.chips, *sheet.minimums))
    if (
        options := replace(step.state.options, name=name, refill=fans_refill)
    ) != step.state.options:
        step.update(options=options)
        step.emit(events.OptionsChanged(options))
    for fan in step.state.backers.keys() & assignment.gone:
        backers.send_home(step, fan, LeaveReason.LEFT)
    for assigned in assignment.players:
        _take_over_from_guest(step, assigned)
        if assigned.player in step.scoresheet.scorecards:
            _update_player(step, assigned)
        else:
            _add_player(step, assigned)
    if not step.scoresheet.button:
        first = step.state.players.get(assignment.button)
        button.put_at(step, first.seat if first else 1)
    if assignment.at_once and step.state.round:
        rounds.void(step, VoidRound(notice_facts.TOURNAMENT_ENDED))


def _take_over_from_guest(step: Step, assigned: AssignedPlayer) -> None:
    for guest in step.scoresheet.scorecards.keys() & assigned.formerly:
        step.update(scoresheet=step.scoresheet.with_player_replaced(guest, assigned.player))
        if guest in step.state.players:
            carry_over.pass_with_chips(step, guest, assigned.player, assigned.name)


def _add_player(step: Step, assigned: AssignedPlayer) -> None:
    player, chips = assigned.player, step.scoresheet.stage.chips
    has_played = assigned.bot or step.scoresheet.stage.final  # or they would not have qualified
    scorecard = Scorecard((chips,), exit=assigned.exit, no_show=not has_played)
    step.update(scoresheet=step.scoresheet.with_scorecard(player, scorecard))
    if not assigned.exit:
        seats.sit(step, Sit(player, assigned.name, chips, bot=assigned.bot, wait=True))
        step.update_player(player, absent=assigned.absent)
        if step.state.round is None:
            step.update(countdown=None)  # a latecomer has the whole time to bet


def _update_player(step: Step, assigned: AssignedPlayer) -> None:
    player = step.state.players.get(assigned.player)
    if player and player.name != assigned.name:
        player = step.update_player(player.id, name=assigned.name)
        step.emit(events.SeatChanged(player.seat))
    if assigned.exit:
        rebuys.withdraw(step, assigned.player)
    if player and assigned.exit and not player.leaving:
        seats.unseat(step, player, LeaveReason(assigned.exit))
