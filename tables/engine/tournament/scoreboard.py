"""The one public view of a tournament."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from functools import partial

from msgspec import Struct

from tables.engine.table.scoresheet import LEFT_BY_KNOCK_OUTS, ForcedOut, Scorecard
from tables.engine.tournament import scorecards
from tables.engine.tournament.entries import why_not_join
from tables.engine.tournament.ranking import rank
from tables.engine.tournament.reports import Reports
from tables.engine.tournament.showdown import Forecast, forecast
from tables.engine.tournament.state import DrawnTable, Ending, Status, TieBreak, TournamentState


class Activity(StrEnum):
    WAITING = "waiting"
    PLAYING = "playing"
    DONE = "done"
    OUT = "out"
    LEFT = "left"
    NO_SHOW = "no_show"  # the clock has played every round for them


class Fan(Struct, frozen=True):
    player: int
    name: str
    net: int  # won by betting behind; refills do not count


class Labels(Struct, frozen=True, kw_only=True):
    """Names and addresses, which the engine does not keep."""

    slug: str
    name: str
    host: int
    next: str | None = None
    players: Mapping[int, str]
    tables: Mapping[int, str]  # slugs, by number
    fans: Sequence[Fan] = ()  # needed only once it has finished


class ScoreboardRow(Struct, frozen=True, kw_only=True):
    player: int
    name: str
    bot: bool
    place: int
    chips: int
    rounds: int  # in all stages
    table: str | None  # where they are playing now
    table_number: int | None  # in qualifying
    status: Activity
    finalist: bool
    to_final: int | None  # ahead of the first below the line, or behind the last above it
    to_leader: int | None  # behind the leader or, for the leader, ahead of the second
    won_tie: TieBreak | None
    forced_out: ForcedOut | None
    rebuys: int
    rebuy_at: int | None  # the number of the table where they may start again, while they are out


class TableProgress(Struct, frozen=True, kw_only=True):
    slug: str
    number: int
    played: int
    rounds: int
    over: bool
    # Of the round in hand:
    minimum: int | None = None
    next_minimum: int | None = None  # if it rises after this round
    knock_out: bool = False


class Tie(Struct, frozen=True):
    """A tie for the last seats in the final. The winners' rows say how they won it."""

    chips: int
    losers: list[int]


class Scoreboard(Struct, frozen=True, kw_only=True):
    slug: str
    name: str
    host: int
    state: Status
    stage: Status
    ending: Ending | None
    started: bool
    has_final: bool
    final_seats: int
    line: int | None  # this many standings are above the line for the final
    ends_at: int | None
    time_left: int | None  # while paused
    time_up: bool
    can_join: bool
    tables: list[TableProgress]
    final_table: str | None
    standings: list[ScoreboardRow]  # without anyone who was removed
    played: list[int]  # at the end: the people in the standings who played a round themselves
    tie: Tie | None
    best_fans: list[Fan]  # at the end; several if they are level
    forecasts: dict[str, Forecast]  # by the slug of each table that has stopped for the dealer
    removed: list[int]
    barred: list[int]  # those of the removed whom the host can let back
    next: str | None
    changes_at: int | None  # when the next result that is being held back will appear


def scoreboard(
    state: TournamentState, reports: Reports, labels: Labels, now: int | None = None
) -> Scoreboard:
    """With `now`, it leaves out the results that have not reached the tables' screens by then."""
    can_join, changes_at = why_not_join(state, reports) is None, None
    if now is not None:
        to_come = (at for report in reports.values() for at in report.shown_at if at > now)
        changes_at = min(to_come, default=None)
        reports = {number: report.as_seen_at(now) for number, report in reports.items()}
    everyone = scorecards.by_stage(state, reports)
    removed = scorecards.removed(state, everyone)
    by_stage = [{p: each for p, each in stage.items() if p not in removed} for stage in everyone]
    has_final = bool(state.final) or any(stage.final for stage in state.stages_to_come)
    line = None
    if state.is_running and state.stages_to_come:
        contenders = sum(each.is_contending for each in by_stage[-1].values())
        line = min(state.plan.finalists(len(state.entries)), contenders)
    standings = _standings(state, reports, labels, by_stage, line)
    return Scoreboard(
        slug=labels.slug,
        name=labels.name,
        host=labels.host,
        state=state.status,
        stage=state.progress,
        ending=state.ending,
        started=bool(state.stages),
        has_final=has_final,
        final_seats=state.plan.finalists(len(state.entries))
        if has_final
        else state.plan.final_seats,
        line=line,
        ends_at=None if state.paused_at else state.ends_at,
        time_left=state.ends_at - state.paused_at if state.ends_at and state.paused_at else None,
        time_up=state.time_up,
        can_join=can_join,
        tables=[_progress(state, table, reports, labels) for table in state.tables],
        final_table=labels.tables[state.final.number] if state.final else None,
        standings=standings,
        played=_played(state, standings) if state.is_finished else [],
        tie=_tie(state, by_stage),
        best_fans=_best_fans(labels.fans, removed) if state.is_finished else [],
        forecasts=_forecasts(reports, labels, by_stage[-1]),
        removed=sorted(removed | state.barred),
        barred=sorted(state.barred),
        next=labels.next,
        changes_at=changes_at,
    )


def _played(state: TournamentState, standings: Sequence[ScoreboardRow]) -> list[int]:
    people = (each.player for each in standings if each.rounds and not each.bot)
    return [player for player in people if not state.stages[0].scorecards[player].no_show]


def _forecasts(
    reports: Reports, labels: Labels, stage: Mapping[int, Scorecard]
) -> dict[str, Forecast]:
    playing = {n for n, report in reports.items() if report.in_round or not report.decided}
    forecasts = {}
    for number, report in reports.items():
        # A table that has yet to hear that a guest has signed in would count them twice.
        if report.showdown and report.scorecards.keys() <= labels.players.keys():
            rivals = {p: each for p, each in stage.items() if p not in report.scorecards}
            others_playing = bool(playing - {number})
            forecasts[labels.tables[number]] = forecast(report.showdown, rivals, others_playing)
    return forecasts


def _tie(state: TournamentState, by_stage: Sequence[Mapping[int, Scorecard]]) -> Tie | None:
    qualifying, final = by_stage[0], by_stage[-1]
    winner = next((player for player in qualifying if state.entries[player].won_tie), None)
    if winner is None:
        return None
    chips = qualifying[winner].chips
    level = (p for p, each in qualifying.items() if each.is_contending and each.chips == chips)
    losers = [player for player in level if player not in final]
    return Tie(chips, losers) if losers else None


def _best_fans(fans: Sequence[Fan], removed: set[int]) -> list[Fan]:
    fans = [fan for fan in fans if fan.player not in removed]
    best = max((fan.net for fan in fans), default=0)
    return [fan for fan in fans if fan.net == best]


def _progress(
    state: TournamentState, table: DrawnTable, reports: Reports, labels: Labels
) -> TableProgress:
    stage = state.stages[-1].format
    progress = partial(
        TableProgress, slug=labels.tables[table.number], number=table.number, rounds=stage.rounds
    )
    if not state.is_running:
        return progress(played=table.played, over=True)
    report = reports[table.number]
    if report.decided:
        return progress(played=report.played, over=report.closed)
    round_ = report.played + 1
    minimum, coming = report.minimum_in(round_), report.minimum_in(round_ + 1)
    still_in = sum(each.exit is None for each in report.scorecards.values())
    return progress(
        played=report.played,
        over=report.closed,
        minimum=minimum,
        next_minimum=None if coming == minimum else coming,
        knock_out=stage.knocks_out_after(round_) and still_in > LEFT_BY_KNOCK_OUTS,
    )


def _standings(
    state: TournamentState,
    reports: Reports,
    labels: Labels,
    by_stage: Sequence[Mapping[int, Scorecard]],
    line: int | None,
) -> list[ScoreboardRow]:
    places = rank(*by_stage)
    contenders = (by_stage[-1].get(player) for player, _ in places)
    stacks = [each.chips for each in contenders if each and each.is_contending]  # they rank first
    first_tables = {
        player: table.number
        for stage in state.stages[:1]
        for table in stage.tables
        for player in table.players
    }
    open_tables = {
        player: labels.tables[table.number]
        for table in state.tables
        if state.is_running and not reports[table.number].closed
        for player in table.players
    }
    may_return = {p: number for number, report in reports.items() for p in report.may_return}
    standings = []
    for index, (player, place) in enumerate(places):
        played = [stage[player] for stage in by_stage if player in stage]
        latest = played[-1]
        slug = None if latest.exit else open_tables.get(player)
        standings.append(
            ScoreboardRow(
                player=player,
                name=labels.players[player],
                bot=state.entries[player].bot,
                place=place,
                chips=latest.chips,
                rounds=sum(each.rounds for each in (*played, played[0].earlier) if each),
                table=slug,
                table_number=first_tables.get(player),
                status=_activity(state, latest, slug),
                finalist=len(played) > 1,
                to_final=_gap(stacks, index, line) if line else None,
                to_leader=_gap(stacks, index, 1) if state.stages else None,
                won_tie=state.entries[player].won_tie,
                forced_out=latest.forced_out,
                rebuys=1 if played[0].earlier else 0,
                rebuy_at=may_return.get(player)
                if latest.exit and not state.entries[player].exit
                else None,
            )
        )
    return standings


def _activity(state: TournamentState, scorecard: Scorecard, table: str | None) -> Activity:
    if scorecard.exit:
        return Activity(scorecard.exit.value)
    if scorecard.no_show:
        return Activity.NO_SHOW
    if state.is_waiting:
        return Activity.WAITING
    return Activity.PLAYING if table else Activity.DONE


def _gap(stacks: Sequence[int], index: int, line: int) -> int | None:
    """From this stack to the nearest one on the other side of the line, if there is one."""
    other = line if index < line else line - 1
    return stacks[index] - stacks[other] if max(index, other) < len(stacks) else None
