"""What a player is told about things that happened to them without their asking."""

from tables.engine.blackjack.actions import DecidedBy
from tables.engine.blackjack.results import RoundRecord
from tables.engine.chips import CHIP, format_chips
from tables.engine.table.commands import Dismiss
from tables.engine.table.events import NoticeGiven, NoticesDismissed
from tables.engine.table.state import LeaveReason, NoticeKind, Seat
from tables.engine.table.step import Step

_UNSEATED = {
    LeaveReason.IDLE: "Your seat was freed after a while without a bet.",
    LeaveReason.REMOVED: "You were removed from this table.",
    LeaveReason.NO_ROOM: "This table now has fewer seats, and yours went.",
    LeaveReason.CLOSED: "Your seat was freed when the table closed.",
    LeaveReason.LEFT: "You have left the table.",
}


def tell(step: Step, seat: Seat, kind: NoticeKind, text: str, later_by: int = 0) -> None:
    if not seat.bot:
        step.emit(NoticeGiven(seat.player, kind, text, step.now + later_by))


def dismiss(step: Step, command: Dismiss) -> None:
    step.emit(NoticesDismissed(command.player, command.up_to))


def tell_unseated(step: Step, seat: Seat, reason: LeaveReason, chips: str) -> None:
    """Someone who chose to leave is told only if their last hand was played without them."""
    played = step.record.result.seats if step.record and seat.leaving else ()
    result = next((each for each in played if each.player == seat.player), None)
    if result or reason is not LeaveReason.LEFT:
        last = f" In your last round you {outcome(result.net)}." if result else ""
        tell(step, seat, NoticeKind.UNSEATED, f"{_UNSEATED[reason]}{last} {chips}")


def tell_round_ended(step: Step, record: RoundRecord) -> None:
    timed_out = {each.seat for each in record.decisions if each.by is DecidedBy.CLOCK}
    for result in record.result.seats:
        seat = step.state.seats[result.seat]
        if record.result.void:
            tell_void(step, seat, result.staked, record.result.void)
        elif seat.number in timed_out:
            # Later than the time-out's own notice, so that dismissing that one leaves this.
            text = f"Time ran out, and you {outcome(result.net)}."
            tell(step, seat, NoticeKind.TIMED_OUT, text, later_by=1)


def tell_void(step: Step, seat: Seat, staked: int, reason: str) -> None:
    text = f"The round was void, and your stake of {format_chips(staked)} was returned. {reason}"
    tell(step, seat, NoticeKind.VOID, text)


def chips_in_words(amount: int) -> str:
    return "1 chip" if amount == CHIP else f"{format_chips(amount)} chips"


def outcome(net: int) -> str:
    if net == 0:
        return "broke even"
    return f"{'won' if net > 0 else 'lost'} {format_chips(abs(net))}"
