"""Everyone's scorecards: those of earlier stages from the state, and the rest from the tables."""

from msgspec.structs import replace

from tables.engine.table.scoresheet import Scorecard
from tables.engine.tournament.reports import Reports
from tables.engine.tournament.state import TournamentState


def at_the_tables(state: TournamentState, reports: Reports) -> dict[int, Scorecard]:
    """The scorecards of the stage that is being played, in order of entry."""
    found = {
        player: _scorecard(state, player, reports[table.number].scorecards)
        for table in state.tables
        for player in table.players
    }
    return {player: found[player] for player in state.entries if player in found}


def by_stage(state: TournamentState, reports: Reports) -> list[dict[int, Scorecard]]:
    """The first stage comes first, and holds everyone even before the start."""
    if not state.stages:
        return [dict.fromkeys(state.entries, Scorecard((state.plan.chips,)))]
    scorecards = [stage.scorecards for stage in state.stages]
    if state.is_running:
        scorecards[-1] = at_the_tables(state, reports)
    return scorecards


def _scorecard(state: TournamentState, player: int, reported: dict[int, Scorecard]) -> Scorecard:
    """The table may not have heard yet that this player has joined, signed in or left."""
    entry = state.entries[player]
    known = (reported[each] for each in (player, *entry.formerly) if each in reported)
    scorecard = next(known, Scorecard((state.plan.chips,)))
    return replace(scorecard, exit=scorecard.exit or entry.exit) if entry.exit else scorecard
