"""Entering a tournament, and leaving it. Each change is harmless when it is repeated."""

from msgspec.structs import replace

from tables.engine.refusal import ErrorCode, Refusal
from tables.engine.table.heat_state import Exit
from tables.engine.tournament.seating import table_for_latecomer
from tables.engine.tournament.state import MOST_ENTRANTS, Entry, Reports, State, Status

FINISHED = "This tournament has finished."


def why_not_join(state: State, reports: Reports) -> str | None:
    if state.stage is Status.FINISHED:
        return FINISHED
    if len(state.entries) >= MOST_ENTRANTS:
        return f"This tournament is full, with {MOST_ENTRANTS} players. You can still watch."
    if state.stage is Status.WAITING:
        return None
    if state.stage is Status.FINAL or state.time_up or not table_for_latecomer(state, reports):
        return "It is too late for a seat in this tournament. You can still watch."
    return None


def join(state: State, reports: Reports, player: int, bot: bool = False) -> State:
    if player in state.entries:
        return state
    if player in state.barred:
        raise Refusal(ErrorCode.NOT_ALLOWED, "The host has removed you. You can still watch.")
    if reason := why_not_join(state, reports):
        raise Refusal(ErrorCode.NOT_ALLOWED, reason)
    lineups = state.lineups
    if table := table_for_latecomer(state, reports):
        joined = replace(table, players=(*table.players, player))
        lineups = tuple(joined if lineup is table else lineup for lineup in lineups)
    return replace(state, entries={**state.entries, player: Entry(bot)}, lineups=lineups)


def is_contending(state: State, player: int) -> bool:
    """Whether they have a part in the stage that is being played, or in one to come."""
    if state.stage is Status.WAITING:
        return player in state.entries
    return state.is_running and any(player in lineup.players for lineup in state.latest_lineups)


def withdraw(state: State, player: int, why: Exit) -> State:
    """Before the start it leaves no trace. Once someone's play is over, their place stands."""
    entry = state.entries.get(player)
    if entry is None or entry.exit:
        return state
    if state.stage is Status.WAITING:
        others = {other: each for other, each in state.entries.items() if other != player}
        barred = state.barred | {player} if why is Exit.REMOVED and not entry.bot else state.barred
        return replace(state, entries=others, barred=barred)
    if is_contending(state, player):
        return replace(state, entries={**state.entries, player: replace(entry, exit=why)})
    if why is Exit.REMOVED:
        raise Refusal(ErrorCode.STALE, "That player has finished playing, so their place stands.")
    return state


def leave(state: State, reports: Reports, player: int) -> State:
    """Someone who has played their last round gives up nothing by leaving."""
    final_to_come = state.stage is Status.QUALIFYING and state.plan.has_final(len(state.entries))
    if state.is_running and not final_to_come:
        for lineup in state.latest_lineups:
            report = reports[lineup.number]
            if player in lineup.players and report.decided and not report.in_round:
                return state
    return withdraw(state, player, Exit.LEFT)


def carry_over(state: State, reports: Reports, guest: int, player: int) -> State:
    """A guest has signed in as `player`, who takes their entry unless they have one already."""
    if player in state.entries or player in state.barred:
        return leave(state, reports, guest)

    def now_known_as(other: int) -> int:
        return player if other == guest else other

    entries = {now_known_as(other): entry for other, entry in state.entries.items()}
    if entry := entries.get(player):
        entries[player] = replace(entry, formerly=(*entry.formerly, guest))
    lineups = tuple(
        replace(
            lineup,
            players=tuple(map(now_known_as, lineup.players)),
            button=now_known_as(lineup.button),
        )
        for lineup in state.lineups
    )
    return replace(state, entries=entries, lineups=lineups)


def let_back(state: State, player: int) -> State:
    """Someone who was removed before the start may join again."""
    return replace(state, barred=state.barred - {player})
