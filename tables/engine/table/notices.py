"""What a player is told about things that happened to them without their asking."""

from tables.engine.blackjack.actions import DecidedBy
from tables.engine.blackjack.results import RoundRecord
from tables.engine.table import notice_facts
from tables.engine.table.commands import Dismiss
from tables.engine.table.events import NoticeGiven, NoticesDismissed
from tables.engine.table.notice_facts import sentences
from tables.engine.table.state import Backer, LeaveReason, NoticeKind, Player
from tables.engine.table.step import Step
from tables.engine.text import Fact

_UNSEATED = {
    LeaveReason.IDLE: notice_facts.IDLE,
    LeaveReason.REMOVED: notice_facts.REMOVED,
    LeaveReason.NO_ROOM: notice_facts.NO_ROOM,
    LeaveReason.CLOSED: notice_facts.CLOSED,
    LeaveReason.LEFT: notice_facts.LEFT,
}


def tell(
    step: Step, whom: Player | Backer, kind: NoticeKind, text: Fact, later_by: int = 0
) -> None:
    if isinstance(whom, Backer) or not whom.bot:
        step.emit(NoticeGiven(whom.id, kind, text, step.now + later_by))


def dismiss(step: Step, command: Dismiss) -> None:
    step.emit(NoticesDismissed(command.player, command.up_to))


def tell_unseated(step: Step, player: Player, reason: LeaveReason, chips: Fact) -> None:
    """Someone who chose to leave is told only if their last hand was played without them."""
    played = step.record.result.seats if step.record and player.leaving else ()
    nets = [each.net for each in played if each.player == player.id]
    if nets or reason is not LeaveReason.LEFT:
        last = notice_facts.last_round(sum(nets)) if nets else None
        tell(step, player, NoticeKind.UNSEATED, sentences(_UNSEATED[reason], last, chips))


def tell_round_ended(step: Step, record: RoundRecord) -> None:
    state, result = step.state, record.result
    timed_out = [state.seats[each.seat] for each in record.decisions if each.by is DecidedBy.CLOCK]
    for player in state.players_at(state.bettors if result.void else timed_out):
        spots = [each for each in result.seats if state.seats[each.seat].player == player.id]
        if result.void:
            tell_void(step, player, sum(spot.staked for spot in spots), result.void)
        else:
            # Later than the time-out's own notice, so that dismissing that one leaves this.
            text = notice_facts.timed_out(sum(spot.net for spot in spots))
            tell(step, player, NoticeKind.TIMED_OUT, text, later_by=1)


def tell_void(step: Step, whom: Player | Backer, staked: int, reason: Fact) -> None:
    tell(step, whom, NoticeKind.VOID, sentences(notice_facts.stake_returned(staked), reason))
