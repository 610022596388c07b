"""What a table's host or an admin can do to it."""

from tables.engine.refusal import ErrorCode, Refusal
from tables.engine.table import backers, events, line
from tables.engine.table.commands import Configure, LetBack, LosePlace, Remove
from tables.engine.table.notice_facts import LET_BACK, NO_LONGER_HOST, NOW_HOST, REMOVED
from tables.engine.table.seats import unseat
from tables.engine.table.state import LeaveReason, NoticeKind
from tables.engine.table.step import Step
from tables.engine.text import msg


def remove(step: Step, command: Remove) -> None:
    if command.by is not None and command.by != step.state.options.host:
        raise Refusal(ErrorCode.NOT_ALLOWED, msg("Only the table's host can remove a player."))
    seated, is_backer = step.state.players.get(command.player), command.player in step.state.backers
    known = command.has_visited or command.player in step.state.connected
    if not (seated or is_backer or (command.by and known) or line.has(step.state, command.player)):
        raise Refusal(ErrorCode.NOT_SEATED, msg("That player is not at this table."))
    if command.by not in (None, command.player) and not (seated and seated.bot):
        step.update(barred=step.state.barred | {command.player})
        step.emit(events.Barred(command.player))
    if seated:
        unseat(step, seated, LeaveReason.REMOVED)
    elif is_backer:
        backers.send_home(step, command.player, LeaveReason.REMOVED)
    line.lose_place(step, LosePlace(command.player, REMOVED))


def let_back(step: Step, command: LetBack) -> None:
    if command.by != step.state.options.host:
        raise Refusal(ErrorCode.NOT_ALLOWED, msg("Only the table's host can let a player back."))
    if command.is_removed or command.player in step.state.barred:
        step.update(barred=step.state.barred - {command.player})
        step.emit(events.WasLetBack(command.player))
        # Of the same kind as the notice of their removal, so that it takes that one's place.
        step.emit(events.NoticeGiven(command.player, NoticeKind.UNSEATED, LET_BACK, step.now))


def configure(step: Step, command: Configure) -> None:
    if command.options.clocks != step.state.options.clocks:
        step.update(countdown=None)
    old_host, host = step.state.options.host, command.options.host
    if command.options != step.state.options:
        step.update(options=command.options)
        step.emit(events.OptionsChanged(command.options))
    if not command.options.open:
        line.disband(step)
    if old_host and host and host != old_host:
        step.update(host_away_since=None if host in step.state.connected else step.now)
        step.emit(events.NoticeGiven(host, NoticeKind.HOST, NOW_HOST, step.now))
        step.emit(events.NoticeGiven(old_host, NoticeKind.HOST, NO_LONGER_HOST, step.now))
    if host and step.before.options.open and not command.options.open:
        step.emit(events.NoticeWithdrawn(host, NoticeKind.HOST))
    next_rules = None if command.rules == step.state.rules else command.rules
    if next_rules != step.state.next_rules:
        step.update(next_rules=next_rules)
        if step.state.bettors:
            step.emit(events.RulesAnnounced(next_rules))
