"""Entering a tournament, and leaving it. Each change is harmless when it is repeated."""

from msgspec.structs import replace

from tables.engine.refusal import ErrorCode, Refusal
from tables.engine.table.scoresheet import Exit
from tables.engine.text import Text, msg, nmsg
from tables.engine.tournament.reports import Reports
from tables.engine.tournament.seating import table_for_latecomer
from tables.engine.tournament.state import MOST_ENTRANTS, Entry, Stage, TournamentState

FINISHED = msg("This tournament has finished.")


def why_not_join(state: TournamentState, reports: Reports) -> Text | None:
    if state.is_finished:
        return FINISHED
    if len(state.entries) >= MOST_ENTRANTS:
        return nmsg(
            "This tournament is full, with %(count)s player. You can still watch.",
            "This tournament is full, with %(count)s players. You can still watch.",
            MOST_ENTRANTS,
        )
    if state.is_waiting:
        return None
    if len(state.stages) > 1 or state.time_up or not table_for_latecomer(state, reports):
        return msg("It is too late for a seat in this tournament. You can still watch.")
    return None


def join(
    state: TournamentState, reports: Reports, player: int, bot: bool = False
) -> TournamentState:
    if player in state.entries:
        return state
    if player in state.barred:
        raise Refusal(ErrorCode.NOT_ALLOWED, msg("The host has removed you. You can still watch."))
    if reason := why_not_join(state, reports):
        raise Refusal(ErrorCode.NOT_ALLOWED, reason)
    if table := table_for_latecomer(state, reports):
        joined = replace(table, players=(*table.players, player))
        tables = tuple(joined if each is table else each for each in state.tables)
        state = state.with_latest_stage(replace(state.stages[-1], tables=tables))
    return replace(state, entries={**state.entries, player: Entry(bot)})


def is_contending(state: TournamentState, player: int) -> bool:
    """Whether they have a part in the stage that is being played, or in one to come."""
    if state.is_waiting:
        return player in state.entries
    return state.is_running and any(player in table.players for table in state.tables)


def withdraw(state: TournamentState, player: int, why: Exit) -> TournamentState:
    """Before the start, the entry is deleted.

    A player whose play is over cannot leave, and keeps their place. Anyone can be removed.
    """
    entry = state.entries.get(player)
    if entry is None:
        return state
    if state.is_waiting:
        others = {other: each for other, each in state.entries.items() if other != player}
        barred = state.barred | {player} if why is Exit.REMOVED and not entry.bot else state.barred
        return replace(state, entries=others, barred=barred)
    if why is Exit.REMOVED or (entry.exit is None and is_contending(state, player)):
        return replace(state, entries={**state.entries, player: replace(entry, exit=why)})
    return state


def leave(state: TournamentState, reports: Reports, player: int) -> TournamentState:
    """Someone who has played their last round gives up nothing by leaving."""
    if state.is_running and not state.stages_to_come:
        for table in state.tables:
            report = reports[table.number]
            if player in table.players and report.decided and not report.in_round:
                return state
    return withdraw(state, player, Exit.LEFT)


def carry_over(
    state: TournamentState, reports: Reports, guest: int, player: int
) -> TournamentState:
    """A guest has signed in as `player`, who takes their entry unless they have one already."""
    if player in state.entries or player in state.barred:
        return leave(state, reports, guest)

    def now_known_as(other: int) -> int:
        return player if other == guest else other

    entries = {now_known_as(other): entry for other, entry in state.entries.items()}
    if entry := entries.get(player):
        entries[player] = replace(entry, formerly=(*entry.formerly, guest))
    stages = tuple(
        Stage(
            stage.format,
            tuple(
                replace(
                    table,
                    players=tuple(map(now_known_as, table.players)),
                    button=now_known_as(table.button),
                )
                for table in stage.tables
            ),
            {now_known_as(other): each for other, each in stage.scorecards.items()},
        )
        for stage in state.stages
    )
    return replace(state, entries=entries, stages=stages)


def let_back(state: TournamentState, player: int) -> TournamentState:
    """Someone who was removed before the start may join again."""
    return replace(state, barred=state.barred - {player})
