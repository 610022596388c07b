"""Notices about how things stand for a seated player. Each is withdrawn when it stops being true.

After every command, `review` compares the table with how it was before.
"""

from collections.abc import Callable

from tables.engine.blackjack.words import wording
from tables.engine.table import notice_facts
from tables.engine.table.events import NoticeGiven, NoticeWithdrawn
from tables.engine.table.notices import tell
from tables.engine.table.state import NoticeKind, Player, State
from tables.engine.table.step import Step

# No notice of these kinds outlasts its player's seat, or this condition.
_TRUE_WHILE: dict[NoticeKind, Callable[[State, Player], bool]] = {
    NoticeKind.LINE: lambda state, player: (
        not (state.seats[player.seat].last_bet or player.rounds_missed)
    ),
    NoticeKind.MISSED: lambda state, player: (
        player.rounds_missed > 0 and not state.has_bet(player.id)
    ),
    NoticeKind.REBET: lambda state, player: not player.auto_rebet,
    NoticeKind.RULES: lambda state, player: player.known_rules != state.rules,
    NoticeKind.CHAT: lambda state, player: not state.options.chat,
    NoticeKind.COACH: lambda state, player: not state.options.coach,
}


def review(step: Step) -> None:
    before, after = step.before, step.state
    same_settings = after.rules is before.rules and after.options is before.options
    for old in before.players.values():
        player = after.players.get(old.id)
        if old.bot or (same_settings and player is old and not old.known_rules):
            continue
        if player is None:
            for kind in old.notices:
                step.emit(NoticeWithdrawn(old.id, kind))
            continue
        _tell_missed_rounds(step, old, player)
        _tell_changes(step, player)
    for event in step.events:
        if isinstance(event, NoticeGiven) and event.kind in _TRUE_WHILE:
            _note(step, event)
    for player in step.state.players.values():
        if player.notices:
            _withdraw_untrue(step, player)


def _tell_missed_rounds(step: Step, old: Player, player: Player) -> None:
    count = player.rounds_missed
    if count <= old.rounds_missed or player.sitting_out:
        return
    tell(step, player, NoticeKind.MISSED, notice_facts.missed(count))


def _tell_changes(step: Step, player: Player) -> None:
    before, state = step.before, step.state
    if player.known_rules and state.has_bet(player.id):
        step.update_player(player.id, known_rules=None)
    if step.mode.host_sets_rules and player.id == state.options.host and not player.away:
        return  # they have just made the change themselves
    if state.rules is not before.rules:
        # A notice replaces the last of its kind, so it lists all that is new since their last bet.
        known = player.known_rules or before.rules
        step.update_player(player.id, known_rules=known)
        if wording(known, state.rules).coming:
            tell(step, player, NoticeKind.RULES, notice_facts.new_rules(known, state.rules))
    if before.options.chat and not state.options.chat:
        tell(step, player, NoticeKind.CHAT, notice_facts.CHAT_OFF)
    if before.options.coach and not state.options.coach:
        tell(step, player, NoticeKind.COACH, notice_facts.COACH_OFF)


def _note(step: Step, notice: NoticeGiven) -> None:
    player = step.state.players.get(notice.player)
    if player and notice.kind not in player.notices:
        step.update_player(player.id, notices=(*player.notices, notice.kind))


def _withdraw_untrue(step: Step, player: Player) -> None:
    for kind in player.notices:
        if not _TRUE_WHILE[kind](step.state, player):
            step.emit(NoticeWithdrawn(player.id, kind))
            rest = tuple(each for each in player.notices if each != kind)
            player = step.update_player(player.id, notices=rest)
