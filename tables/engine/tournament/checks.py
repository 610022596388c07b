"""What a running tournament checks every two seconds, if it has bots or a time limit.

Bots play only while a person is there. A check that comes late shows that the room was down.
"""

from msgspec.structs import replace

from tables.engine.tournament import scorecards
from tables.engine.tournament.reports import Reports
from tables.engine.tournament.state import TournamentState

EVERY_MS = 2000
OUTAGE_MS = 5000


def begin(state: TournamentState, now: int) -> TournamentState:
    """At the start nobody is at a table yet, so bots wait."""
    needed = _has_bots(state) or state.plan.minutes
    return replace(state, bots_wait=_has_bots(state), check_at=now) if needed else state


def give_back_lost_time(state: TournamentState, now: int) -> TournamentState:
    if state.ends_at is None or state.check_at is None or now - state.check_at < OUTAGE_MS:
        return state
    return replace(state, ends_at=state.ends_at + now - state.check_at, check_at=now)


def call_the_roll(state: TournamentState, reports: Reports, now: int) -> TournamentState | None:
    """None if only bots have any more to play for."""
    if not _has_bots(state):
        return replace(state, check_at=now + EVERY_MS if state.ends_at else None)
    seen = {number: report.as_seen_at(now) for number, report in reports.items()}
    results = scorecards.at_the_tables(state, seen)
    people = {
        player: seen[table.number]
        for table in state.tables
        for player in table.players
        if not state.entries[player].bot
        and (not results[player].exit or player in seen[table.number].may_return)
    }
    # Someone whose table has closed waits on another page. They count if they played to its end.
    is_anyone_here = any(
        player in report.connected or (report.closed and not results[player].absent)
        for player, report in people.items()
    )
    if not all(report.closed for report in people.values()):
        return replace(state, bots_wait=not is_anyone_here, check_at=now + EVERY_MS)
    if is_anyone_here or (people and not state.bots_wait):
        return replace(state, bots_wait=False, check_at=now + EVERY_MS)
    return None


def _has_bots(state: TournamentState) -> bool:
    return any(entry.bot for entry in state.entries.values())
