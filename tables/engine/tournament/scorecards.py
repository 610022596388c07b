"""Everyone's scorecards, from the tournament's own state and its tables' reports."""

from msgspec.structs import replace

from tables.engine.table.heat_state import Scorecard
from tables.engine.tournament.state import Lineup, Reports, State


def at_the_tables(state: State, reports: Reports) -> dict[int, Scorecard]:
    """Of the stage that is being played. A table may not have heard of a recent change."""
    cards: dict[int, Scorecard] = {}
    for lineup in state.latest_lineups:
        cards |= _at(state, lineup, reports[lineup.number].cards)
    return {player: cards[player] for player in state.entries if player in cards}


def of_both_stages(
    state: State, reports: Reports
) -> tuple[dict[int, Scorecard], dict[int, Scorecard]]:
    """Everyone's from qualifying, and the finalists' from the final."""
    fresh = Scorecard((state.plan.chips,))
    qualifying = {player: entry.qualifying or fresh for player, entry in state.entries.items()}
    final = {player: entry.final for player, entry in state.entries.items() if entry.final}
    if not state.is_running:
        return qualifying, final
    live = at_the_tables(state, reports)
    return (qualifying, live) if state.final else (live, {})


def _at(state: State, lineup: Lineup, reported: dict[int, Scorecard]) -> dict[int, Scorecard]:
    cards = {}
    for player in lineup.players:
        entry = state.entries[player]
        known = (reported[each] for each in (player, *entry.formerly) if each in reported)
        card = next(known, Scorecard((state.plan.chips,)))
        cards[player] = replace(card, exit=entry.exit) if entry.exit and not card.exit else card
    return cards
