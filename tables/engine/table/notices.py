"""What a player is told about things that happened to them without their asking."""

from tables.engine.blackjack.actions import DecidedBy
from tables.engine.blackjack.results import RoundRecord
from tables.engine.table import notice_facts
from tables.engine.table.commands import Dismiss
from tables.engine.table.events import NoticeGiven, NoticesDismissed
from tables.engine.table.notice_facts import sentences
from tables.engine.table.state import LeaveReason, NoticeKind, Seat
from tables.engine.table.step import Step
from tables.engine.text import Fact

_UNSEATED = {
    LeaveReason.IDLE: notice_facts.IDLE,
    LeaveReason.REMOVED: notice_facts.REMOVED,
    LeaveReason.NO_ROOM: notice_facts.NO_ROOM,
    LeaveReason.CLOSED: notice_facts.CLOSED,
    LeaveReason.LEFT: notice_facts.LEFT,
}


def tell(step: Step, seat: Seat, kind: NoticeKind, text: Fact, later_by: int = 0) -> None:
    if not seat.bot:
        step.emit(NoticeGiven(seat.player, kind, text, step.now + later_by))


def dismiss(step: Step, command: Dismiss) -> None:
    step.emit(NoticesDismissed(command.player, command.up_to))


def tell_unseated(step: Step, seat: Seat, reason: LeaveReason, chips: Fact) -> None:
    """Someone who chose to leave is told only if their last hand was played without them."""
    played = step.record.result.seats if step.record and seat.leaving else ()
    result = next((each for each in played if each.player == seat.player), None)
    if result or reason is not LeaveReason.LEFT:
        last = notice_facts.last_round(result.net) if result else None
        tell(step, seat, NoticeKind.UNSEATED, sentences(_UNSEATED[reason], last, chips))


def tell_round_ended(step: Step, record: RoundRecord) -> None:
    timed_out = {each.seat for each in record.decisions if each.by is DecidedBy.CLOCK}
    for result in record.result.seats:
        seat = step.state.seats[result.seat]
        if record.result.void:
            tell_void(step, seat, result.staked, record.result.void)
        elif seat.number in timed_out:
            # Later than the time-out's own notice, so that dismissing that one leaves this.
            tell(step, seat, NoticeKind.TIMED_OUT, notice_facts.timed_out(result.net), later_by=1)


def tell_void(step: Step, seat: Seat, staked: int, reason: Fact) -> None:
    tell(step, seat, NoticeKind.VOID, sentences(notice_facts.stake_returned(staked), reason))
