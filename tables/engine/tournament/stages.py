"""From waiting to finished. Each change is harmless when it is repeated."""

from msgspec.structs import replace

from tables.engine.refusal import ErrorCode, Refusal
from tables.engine.shuffle import DrawBelow
from tables.engine.text import msg
from tables.engine.tournament import checks, ranking, scorecards, seating
from tables.engine.tournament.entries import FINISHED
from tables.engine.tournament.reports import Reports
from tables.engine.tournament.state import FEWEST_ENTRANTS, Ending, Stage, Status, TournamentState

ABANDONED_AFTER_MS = 24 * 3_600_000


def start(state: TournamentState, now: int, draw: DrawBelow) -> TournamentState:
    if state.stages:
        return state
    if state.is_finished:
        raise Refusal(ErrorCode.STALE, msg("This tournament was closed before it started."))
    if len(state.entries) < FEWEST_ENTRANTS:
        raise Refusal(ErrorCode.NOT_ALLOWED, msg("It takes at least two players to start."))
    if all(entry.bot for entry in state.entries.values()):
        raise Refusal(
            ErrorCode.NOT_ALLOWED, msg("Bots do not play by themselves. Join, then start.")
        )
    minutes = state.plan.minutes
    return replace(
        checks.begin(state, now),
        since=now,
        stages=(Stage(state.stages_to_come[0], seating.draw_tables(state.entries, draw)),),
        ends_at=now + minutes * 60_000 if minutes else None,
    )


def pause(state: TournamentState, now: int) -> TournamentState:
    _check_running(state)
    return state if state.paused_at is not None else replace(state, paused_at=now)


def resume(state: TournamentState, now: int) -> TournamentState:
    _check_running(state)
    if state.paused_at is None:
        return state
    ends_at = state.ends_at and state.ends_at + now - state.paused_at
    return replace(state, paused_at=None, ends_at=ends_at, check_at=state.check_at and now)


def end(state: TournamentState, reports: Reports, now: int, ending: Ending) -> TournamentState:
    """Finish with the ranking as it stands. A round in play does not count."""
    if state.is_finished:
        return state
    if state.is_running:
        state = _collect(state, reports)
    return replace(state, since=now, paused_at=None, ending=ending)


def due_at(state: TournamentState) -> int | None:
    """When `advance` will have something to do, unless every table closes sooner."""
    if state.is_waiting:
        return state.since + ABANDONED_AFTER_MS
    if state.paused_at is not None:
        return state.paused_at + ABANDONED_AFTER_MS
    if not state.is_running:
        return None
    return min((at for at in (state.ends_at, state.check_at) if at is not None), default=None)


def advance(state: TournamentState, reports: Reports, now: int, draw: DrawBelow) -> TournamentState:
    """Do whatever is due."""
    due = due_at(state)
    is_due = due is not None and due <= now
    if state.status in (Status.WAITING, Status.PAUSED):
        return end(state, reports, now, Ending.EXPIRED) if is_due else state
    if state.is_running and all(report.closed for report in reports.values()):
        return _next_stage(state, reports, now, draw)
    state = checks.give_back_lost_time(state, now)
    if state.ends_at is not None and state.ends_at <= now:
        return replace(state, time_up=True, ends_at=None)
    if is_due:
        checked = checks.call_the_roll(state, reports, now)
        return checked or end(state, reports, now, Ending.ONLY_BOTS)
    return state


def _next_stage(
    state: TournamentState, reports: Reports, now: int, draw: DrawBelow
) -> TournamentState:
    through = {}
    if state.stages_to_come:
        results = scorecards.at_the_tables(state, reports)
        through = ranking.cut(results, state.plan.finalists(len(state.entries)), draw)
    if len(through) < FEWEST_ENTRANTS:
        return end(state, reports, now, Ending.PLAYED)
    if all(state.entries[player].bot for player in through):
        return end(state, reports, now, Ending.ONLY_BOTS)
    state = _collect(state, reports)
    qualified = {p: replace(state.entries[p], won_tie=tie) for p, tie in through.items()}
    table = seating.draw_seats(state.tables[-1].number + 1, through, draw)
    stages = (*state.stages, Stage(state.stages_to_come[0], (table,)))
    return replace(state, since=now, entries=state.entries | qualified, stages=stages)


def _collect(state: TournamentState, reports: Reports) -> TournamentState:
    """Copy the results of the stage from its tables, so that they need not be read again."""
    tables = tuple(replace(each, played=reports[each.number].played) for each in state.tables)
    stage = Stage(state.stages[-1].format, tables, scorecards.at_the_tables(state, reports))
    return replace(state.with_latest_stage(stage), ends_at=None)


def _check_running(state: TournamentState) -> None:
    if not state.is_running:
        message = msg("This tournament has not started.") if state.is_waiting else FINISHED
        raise Refusal(ErrorCode.STALE, message)
