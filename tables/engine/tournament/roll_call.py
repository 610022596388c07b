"""Bots keep people company: they play only while a person in their tournament is there."""

from msgspec.structs import replace

from tables.engine.tournament import scorecards
from tables.engine.tournament.reports import Reports
from tables.engine.tournament.state import TournamentState

EVERY_MS = 2000


def first(state: TournamentState, now: int) -> TournamentState:
    """At the start, nobody is at a table yet."""
    has_bots = any(entry.bot for entry in state.entries.values())
    return replace(state, bots_wait=True, roll_call_at=now) if has_bots else state


def take(state: TournamentState, reports: Reports, now: int) -> TournamentState | None:
    """None if no person has any more to play for."""
    seen = {number: report.as_seen_at(now) for number, report in reports.items()}
    results = scorecards.at_the_tables(state, seen)
    people = {
        player: seen[table.number]
        for table in state.tables
        for player in table.players
        if not (state.entries[player].bot or results[player].exit)
    }
    # Someone whose table has closed waits on another page. They count if they played to its end.
    is_anyone_here = any(
        player in report.connected or (report.closed and not results[player].absent)
        for player, report in people.items()
    )
    if not all(report.closed for report in people.values()):
        return replace(state, bots_wait=not is_anyone_here, roll_call_at=now + EVERY_MS)
    if is_anyone_here or (people and not state.bots_wait):
        return replace(state, bots_wait=False, roll_call_at=now + EVERY_MS)
    return None
