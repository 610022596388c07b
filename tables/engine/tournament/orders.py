"""What each table is told. It is all that the table should be, so it may be said again."""

from collections.abc import Mapping

from tables.engine.table.commands import Direct
from tables.engine.table.heat_state import Contestant, Terms
from tables.engine.tournament.state import Entry, Lineup, State, Status


def orders(state: State, lineup: Lineup, slug: str, names: Mapping[int, str]) -> Direct:
    finished = state.stage is Status.FINISHED
    only_bots = all(state.entries[p].bot or state.entries[p].exit for p in lineup.players)
    terms = Terms(
        tournament=slug,
        final=lineup.final,
        rounds=state.plan.final_rounds if lineup.final else state.plan.rounds,
        chips=state.plan.chips,
        paused=state.paused_at is not None or (state.bots_wait and only_bots),
        stopped=finished or (state.time_up and not lineup.final),
    )
    field = tuple(_contestant(p, names[p], state.entries[p]) for p in lineup.players)
    return Direct(terms, field, lineup.button, at_once=finished)


def _contestant(player: int, name: str, entry: Entry) -> Contestant:
    absent = entry.qualifying is not None and entry.qualifying.absent
    return Contestant(player, name, entry.bot, entry.exit, absent, entry.formerly)
