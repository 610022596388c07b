"""Bots keep people company: they play only while a person in their tournament is there."""

from msgspec.structs import replace

from tables.engine.tournament import scorecards
from tables.engine.tournament.state import Reports, State

EVERY_MS = 2000


def first(state: State, now: int) -> State:
    """At the start, nobody is at a table yet."""
    has_bots = any(entry.bot for entry in state.entries.values())
    return replace(state, bots_wait=True, roll_call_at=now) if has_bots else state


def take(state: State, reports: Reports, now: int) -> State | None:
    """None if no person has any more to play for."""
    seen = {number: report.as_seen_at(now) for number, report in reports.items()}
    cards = scorecards.at_the_tables(state, seen)
    tables = {
        player: seen[lineup.number]
        for lineup in state.latest_lineups
        for player in lineup.players
        if not (state.entries[player].bot or cards[player].exit)
    }
    # Someone whose table has closed waits on another page. They count if they played to its end.
    is_anyone_here = any(
        player in table.connected or (table.closed and not cards[player].absent)
        for player, table in tables.items()
    )
    if not all(table.closed for table in tables.values()):
        return replace(state, bots_wait=not is_anyone_here, roll_call_at=now + EVERY_MS)
    if is_anyone_here or (tables and not state.bots_wait):
        return replace(state, bots_wait=False, roll_call_at=now + EVERY_MS)
    return None
