"""What each table is told. It is all that the table should be, so it may be said again."""

from collections.abc import Mapping

from tables.engine.table.commands import Direct
from tables.engine.table.heat_state import Contestant, Terms
from tables.engine.tournament.state import Lineup, State, Status


def orders(state: State, lineup: Lineup, slug: str, names: Mapping[int, str]) -> Direct:
    finished = state.stage is Status.FINISHED
    terms = Terms(
        tournament=slug,
        final=lineup.final,
        rounds=state.plan.final_rounds if lineup.final else state.plan.rounds,
        chips=state.plan.chips,
        paused=state.paused_at is not None,
        stopped=finished or (state.time_up and not lineup.final),
    )
    entries = state.entries
    field = tuple(Contestant(p, names[p], entries[p].bot, entries[p].exit) for p in lineup.players)
    return Direct(terms, field, lineup.button, at_once=finished)
