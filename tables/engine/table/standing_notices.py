"""Notices about how things stand for a seated player. Each is withdrawn when it stops being true.

After every command, `review` compares the table with how it was before.
"""

from collections.abc import Callable

from tables.engine.blackjack.words import wording
from tables.engine.table import notice_facts
from tables.engine.table.events import NoticeGiven, NoticeWithdrawn
from tables.engine.table.notices import tell
from tables.engine.table.state import NoticeKind, Seat, State
from tables.engine.table.step import Step

# No notice of these kinds outlasts its player's seat, or this condition.
_TRUE_WHILE: dict[NoticeKind, Callable[[State, Seat], bool]] = {
    NoticeKind.LINE: lambda state, seat: not (seat.last_bet or seat.rounds_missed),
    NoticeKind.MISSED: lambda state, seat: seat.rounds_missed > 0 and seat.bet is None,
    NoticeKind.REBET: lambda state, seat: not seat.auto_rebet,
    NoticeKind.RULES: lambda state, seat: seat.known_rules != state.rules,
    NoticeKind.CHAT: lambda state, seat: not state.options.chat,
    NoticeKind.COACH: lambda state, seat: not state.options.coach,
}


def review(step: Step) -> None:
    before, after = step.before, step.state
    same_settings = after.rules is before.rules and after.options is before.options
    for old in before.seats.values():
        seat = step.state.seats.get(old.number)
        if old.bot or (same_settings and seat is old and not old.known_rules):
            continue
        if seat is None or seat.player != old.player:
            seat = step.state.seat_of(old.player)
        if seat is None:
            for kind in old.notices:
                step.emit(NoticeWithdrawn(old.player, kind))
            continue
        _tell_missed_rounds(step, old, seat)
        _tell_changes(step, seat)
    for event in step.events:
        if isinstance(event, NoticeGiven) and event.kind in _TRUE_WHILE:
            _note(step, event)
    for seat in step.state.seats.values():
        if seat.notices:
            _withdraw_untrue(step, seat)


def _tell_missed_rounds(step: Step, old: Seat, seat: Seat) -> None:
    count = seat.rounds_missed
    if count <= old.rounds_missed or seat.sitting_out:
        return
    tell(step, seat, NoticeKind.MISSED, notice_facts.missed(count))


def _tell_changes(step: Step, seat: Seat) -> None:
    before, state = step.before, step.state
    if seat.known_rules and seat.bet:
        step.update_seat(seat.number, known_rules=None)
    if step.mode.host_sets_rules and seat.player == state.options.host and not seat.away:
        return  # they have just made the change themselves
    if state.rules is not before.rules:
        # A notice replaces the last of its kind, so it lists all that is new since their last bet.
        known = seat.known_rules or before.rules
        step.update_seat(seat.number, known_rules=known)
        if wording(known, state.rules).coming:
            tell(step, seat, NoticeKind.RULES, notice_facts.new_rules(known, state.rules))
    if before.options.chat and not state.options.chat:
        tell(step, seat, NoticeKind.CHAT, notice_facts.CHAT_OFF)
    if before.options.coach and not state.options.coach:
        tell(step, seat, NoticeKind.COACH, notice_facts.COACH_OFF)


def _note(step: Step, notice: NoticeGiven) -> None:
    seat = step.state.seat_of(notice.player)
    if seat and notice.kind not in seat.notices:
        step.update_seat(seat.number, notices=(*seat.notices, notice.kind))


def _withdraw_untrue(step: Step, seat: Seat) -> None:
    for kind in seat.notices:
        if not _TRUE_WHILE[kind](step.state, seat):
            step.emit(NoticeWithdrawn(seat.player, kind))
            rest = tuple(each for each in seat.notices if each != kind)
            seat = step.update_seat(seat.number, notices=rest)
