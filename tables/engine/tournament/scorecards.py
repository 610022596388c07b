"""Everyone's scorecards: those of earlier stages from the state, and the rest from the tables."""

from msgspec.structs import replace

from tables.engine.table.scoresheet import Exit, Scorecard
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
    """What the standings are ranked by. The first stage holds everyone, even before the start."""
    if not state.stages:
        return [dict.fromkeys(state.entries, Scorecard((state.plan.chips,)))]
    stages = [stage.scorecards for stage in state.stages]
    if state.is_running:
        # Nobody is shown as a no-show before their first round has been played.
        stages[-1] = {
            player: each if each.rounds else replace(each, no_show=False)
            for player, each in at_the_tables(state, reports).items()
        }
    elif state.ended_early and len(stages) > 1 and not any(t.played for t in state.tables):
        stages.pop()  # it has no result, so the stage before it decides
    return stages


def removed(state: TournamentState, stages: list[dict[int, Scorecard]]) -> set[int]:
    """Those whom the host has removed, or an admin has removed from their table."""
    at_a_table = {p for stage in stages for p, each in stage.items() if each.exit is Exit.REMOVED}
    return at_a_table.union(filter(state.has_removed, state.entries))


def _scorecard(state: TournamentState, player: int, reported: dict[int, Scorecard]) -> Scorecard:
    """The table may not have heard yet that this player has joined, signed in or left."""
    entry = state.entries[player]
    known = (reported[each] for each in (player, *entry.formerly) if each in reported)
    scorecard = next(known, Scorecard((state.plan.chips,), no_show=not (entry.bot or state.final)))
    return replace(scorecard, exit=scorecard.exit or entry.exit) if entry.exit else scorecard
