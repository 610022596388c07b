"""Starting again in a tournament, once, with half the chips, at the table where they were lost.

The table waits for the answer as it does for a bet. The offer stands until half of its rounds
are over.
"""

from msgspec.structs import replace

from tables.engine.refusal import ErrorCode, Refusal
from tables.engine.table import backers, button, events, seats
from tables.engine.table.commands import Rebuy, Sit
from tables.engine.table.scoresheet import Exit, Rebuyer
from tables.engine.table.state import LeaveReason, Player, State
from tables.engine.table.step import Step
from tables.engine.text import msg

NO_REBUY = msg("You cannot rebuy now.")


def who_may(state: State) -> list[int]:
    sheet = state.scoresheet
    if sheet is None or not _is_in_time(state) or sheet.is_decided:
        return []
    asked = [each.player for each in sheet.rebuyers]
    return [
        player
        for player, scorecard in sheet.scorecards.items()
        if scorecard.exit is Exit.SHORT and not scorecard.earlier and player not in asked
    ]


def _is_in_time(state: State) -> bool:
    """Nobody is offered chips that would not cover their first bet."""
    sheet = state.scoresheet
    assert sheet is not None
    chips, dealt = sheet.stage.rebuy_chips, sheet.played + 1 if state.round else sheet.played
    return chips > 0 and dealt * 2 <= sheet.stage.rounds and chips >= sheet.minimum_after(dealt)


def offer(step: Step, player: Player) -> None:
    """Offer a rebuy to a player who is out. A bot accepts, and an absent one is not waited for."""
    sheet = step.scoresheet
    if sheet.scorecards[player.id].earlier or not _is_in_time(step.state):
        return
    if player.bot:
        _queue(step, Rebuyer(player.id, player.name, bot=True))
    elif not (player.absent or player.away):
        step.update(scoresheet=replace(sheet, awaits_rebuy=(*sheet.awaits_rebuy, player.id)))


def take(step: Step, command: Rebuy) -> None:
    if command.player not in who_may(step.state):
        raise Refusal(ErrorCode.NOT_ALLOWED, NO_REBUY)
    _queue(step, Rebuyer(command.player, command.name))
    stop_waiting(step, command.player)
    step.emit(events.TournamentChanged())
    seat_those_who_asked(step)


def _queue(step: Step, rebuyer: Rebuyer) -> None:
    step.update(scoresheet=replace(step.scoresheet, rebuyers=(*step.scoresheet.rebuyers, rebuyer)))


def stop_waiting(step: Step, player: int) -> None:
    if player in (awaited := step.scoresheet.awaits_rebuy):
        others = tuple(each for each in awaited if each != player)
        step.update(scoresheet=replace(step.scoresheet, awaits_rebuy=others))
        step.emit(events.TournamentChanged())


def withdraw(step: Step, player: int) -> None:
    """Forget any rebuy that this player was offered or has asked for."""
    stop_waiting(step, player)
    others = tuple(each for each in step.scoresheet.rebuyers if each.player != player)
    step.update(scoresheet=replace(step.scoresheet, rebuyers=others))


def seat_those_who_asked(step: Step) -> None:
    """A fan gives up their fan chips first, once any stake is paid, so that none are ranked."""
    for rebuyer in step.scoresheet.rebuyers:
        player = rebuyer.player
        if player in step.state.backers:
            backers.send_home(step, player, LeaveReason.LEFT)
        if player in step.state.backers:
            continue
        withdraw(step, player)
        sheet, chips = step.scoresheet, step.scoresheet.stage.rebuy_chips
        scorecard = sheet.scorecards[player].after_rebuy(chips, sheet.played)
        step.update(scoresheet=sheet.with_scorecard(player, scorecard))
        seats.sit(step, Sit(player, rebuyer.name, chips, bot=rebuyer.bot, wait=True))
        if step.state.round is None:
            button.put_at(step, sheet.button)
            step.update(countdown=None)  # they have the whole time to bet
