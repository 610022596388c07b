"""The one public view of a tournament."""

from collections.abc import Mapping, Sequence
from enum import StrEnum

from msgspec import Struct

from tables.engine.table.heat_state import Exit, Scorecard
from tables.engine.tournament import scorecards
from tables.engine.tournament.entries import why_not_join
from tables.engine.tournament.ranking import rank
from tables.engine.tournament.state import Ending, Reports, State, Status, TieBreak


class Activity(StrEnum):
    WAITING = "waiting"
    PLAYING = "playing"
    DONE = "done"
    OUT = "out"
    LEFT = "left"
    REMOVED = "removed"


class Labels(Struct, frozen=True, kw_only=True):
    """What things are called, which only the room knows."""

    slug: str
    name: str
    host: int
    next: str | None = None
    players: Mapping[int, str]
    tables: Mapping[int, str]  # slugs, by number


class Standing(Struct, frozen=True, kw_only=True):
    player: int
    name: str
    bot: bool
    place: int
    chips: int
    rounds: int  # in both stages
    table: str | None  # where they are playing now
    table_number: int | None  # in qualifying
    status: Activity
    finalist: bool
    to_final: int | None  # ahead of the first below the line, or behind the last above it
    to_leader: int | None  # behind the leader or, for the leader, ahead of the second
    won_tie: TieBreak | None


class TableProgress(Struct, frozen=True, kw_only=True):
    slug: str
    number: int
    played: int
    rounds: int
    over: bool


class Board(Struct, frozen=True, kw_only=True):
    slug: str
    name: str
    host: int
    state: Status
    stage: Status
    ending: Ending | None
    started: bool
    has_final: bool
    line: int | None  # this many standings are above the line for the final
    ends_at: int | None
    time_left: int | None  # while paused
    time_up: bool
    can_join: bool
    tables: list[TableProgress]
    final_table: str | None
    standings: list[Standing]
    removed: list[int]
    next: str | None
    changes_at: int | None  # when a result that is being held back will have landed


def board(state: State, reports: Reports, labels: Labels, now: int | None = None) -> Board:
    """With `now`, it leaves out the results that have not reached the tables' screens by then."""
    can_join, changes_at = why_not_join(state, reports) is None, None
    if now is not None:
        landings = (at for report in reports.values() for at in report.landings if at > now)
        changes_at = min(landings, default=None)
        reports = {number: report.as_seen_at(now) for number, report in reports.items()}
    qualifying, final = scorecards.of_both_stages(state, reports)
    has_final = state.final is not None or (
        state.stage is not Status.FINISHED and state.plan.has_final(len(state.entries))
    )
    line = None
    if has_final and state.stage is Status.QUALIFYING:
        line = min(state.plan.final_seats, sum(card.exit is None for card in qualifying.values()))
    return Board(
        slug=labels.slug,
        name=labels.name,
        host=labels.host,
        state=state.status,
        stage=state.stage,
        ending=state.ending,
        started=bool(state.lineups),
        has_final=has_final,
        line=line,
        ends_at=None if state.paused_at else state.ends_at,
        time_left=state.ends_at - state.paused_at if state.ends_at and state.paused_at else None,
        time_up=state.time_up,
        can_join=can_join,
        tables=_progress(state, reports, labels),
        final_table=labels.tables[state.final.number] if state.final else None,
        standings=_standings(state, reports, labels, qualifying, final, line),
        removed=sorted(state.barred),
        next=labels.next,
        changes_at=changes_at,
    )


def _progress(state: State, reports: Reports, labels: Labels) -> list[TableProgress]:
    return [
        TableProgress(
            slug=labels.tables[lineup.number],
            number=lineup.number,
            played=reports[lineup.number].played if state.is_running else lineup.played,
            rounds=state.plan.final_rounds if lineup.final else state.plan.rounds,
            over=not state.is_running or reports[lineup.number].closed,
        )
        for lineup in state.latest_lineups
    ]


def _standings(
    state: State,
    reports: Reports,
    labels: Labels,
    qualifying: Mapping[int, Scorecard],
    final: Mapping[int, Scorecard],
    line: int | None,
) -> list[Standing]:
    places = rank(qualifying, final)
    contending = final or qualifying
    cards = (contending.get(player) for player, _ in places)
    stacks = [card.chips for card in cards if card and not card.exit]  # the top of the order
    first_tables = {
        p: each.number for each in state.lineups if not each.final for p in each.players
    }
    open_tables = {
        player: labels.tables[lineup.number]
        for lineup in state.latest_lineups
        if state.is_running and not reports[lineup.number].closed
        for player in lineup.players
    }
    standings = []
    for index, (player, place) in enumerate(places):
        card = final.get(player) or qualifying[player]
        table = None if card.exit else open_tables.get(player)
        standings.append(
            Standing(
                player=player,
                name=labels.players[player],
                bot=state.entries[player].bot,
                place=place,
                chips=card.chips,
                rounds=qualifying[player].rounds + (card.rounds if player in final else 0),
                table=table,
                table_number=first_tables.get(player),
                status=_activity(state, card.exit, table),
                finalist=player in final,
                to_final=_gap(stacks, index, line) if line else None,
                to_leader=_gap(stacks, index, 1) if state.lineups else None,
                won_tie=state.entries[player].won_tie,
            )
        )
    return standings


def _activity(state: State, exit_: Exit | None, table: str | None) -> Activity:
    if exit_:
        return Activity(exit_.value)
    if state.stage is Status.WAITING:
        return Activity.WAITING
    return Activity.PLAYING if table else Activity.DONE


def _gap(stacks: Sequence[int], index: int, line: int) -> int | None:
    """From this stack to the nearest one on the other side of the line, if there is one."""
    other = line if index < line else line - 1
    return stacks[index] - stacks[other] if max(index, other) < len(stacks) else None
