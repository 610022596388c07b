"""From waiting to finished. Each change is harmless when it is repeated."""

from msgspec.structs import replace

from tables.engine.refusal import ErrorCode, Refusal
from tables.engine.shuffle import DrawBelow
from tables.engine.tournament import ranking, roll_call, scorecards, seating
from tables.engine.tournament.entries import FINISHED
from tables.engine.tournament.state import FEWEST_ENTRANTS, Ending, Reports, State, Status

ABANDONED_AFTER_MS = 24 * 3_600_000


def start(state: State, now: int, draw: DrawBelow) -> State:
    if state.lineups:
        return state
    if state.stage is Status.FINISHED:
        raise Refusal(ErrorCode.STALE, "This tournament was closed before it started.")
    if len(state.entries) < FEWEST_ENTRANTS:
        raise Refusal(ErrorCode.NOT_ALLOWED, "It takes at least two players to start.")
    if all(entry.bot for entry in state.entries.values()):
        raise Refusal(ErrorCode.NOT_ALLOWED, "Bots do not play by themselves. Join, then start.")
    minutes = state.plan.minutes
    return replace(
        roll_call.first(state, now),
        stage=Status.QUALIFYING,
        since=now,
        lineups=seating.draw_tables(state.entries, draw),
        ends_at=now + minutes * 60_000 if minutes else None,
    )


def pause(state: State, now: int) -> State:
    _check_running(state)
    return state if state.paused_at is not None else replace(state, paused_at=now)


def resume(state: State, now: int) -> State:
    _check_running(state)
    if state.paused_at is None:
        return state
    ends_at = state.ends_at and state.ends_at + now - state.paused_at
    return replace(state, paused_at=None, ends_at=ends_at)


def end(state: State, reports: Reports, now: int, ending: Ending) -> State:
    """With the ranking as it stands. A round in hand does not count."""
    if state.stage is Status.FINISHED:
        return state
    if state.is_running:
        state = _collect(state, reports)
    return replace(state, stage=Status.FINISHED, since=now, paused_at=None, ending=ending)


def due_at(state: State) -> int | None:
    """When `advance` will have something to do, unless every table closes sooner."""
    if state.stage is Status.WAITING:
        return state.since + ABANDONED_AFTER_MS
    if state.paused_at is not None:
        return state.paused_at + ABANDONED_AFTER_MS
    if not state.is_running:
        return None
    return min((at for at in (state.ends_at, state.roll_call_at) if at is not None), default=None)


def advance(state: State, reports: Reports, now: int, draw: DrawBelow) -> State:
    """Do whatever is due."""
    due = due_at(state)
    is_due = due is not None and due <= now
    if state.status in (Status.WAITING, Status.PAUSED):
        return end(state, reports, now, Ending.EXPIRED) if is_due else state
    if state.is_running and all(report.closed for report in reports.values()):
        return _next_stage(state, reports, now, draw)
    if state.ends_at is not None and state.ends_at <= now:
        return replace(state, time_up=True, ends_at=None)
    if is_due:
        return roll_call.take(state, reports, now) or end(state, reports, now, Ending.ONLY_BOTS)
    return state


def _next_stage(state: State, reports: Reports, now: int, draw: DrawBelow) -> State:
    through = {}
    if state.stage is Status.QUALIFYING and state.plan.has_final(len(state.entries)):
        cards = scorecards.at_the_tables(state, reports)
        through = ranking.cut(cards, state.plan.final_seats, draw)
    if len(through) < FEWEST_ENTRANTS:
        return end(state, reports, now, Ending.PLAYED)
    if all(state.entries[player].bot for player in through):
        return end(state, reports, now, Ending.ONLY_BOTS)
    state = _collect(state, reports)
    finalists = {p: replace(state.entries[p], won_tie=tie) for p, tie in through.items()}
    final = seating.line_up(len(state.lineups) + 1, through, draw, final=True)
    return replace(
        state,
        stage=Status.FINAL,
        since=now,
        entries=state.entries | finalists,
        lineups=(*state.lineups, final),
    )


def _collect(state: State, reports: Reports) -> State:
    """Keep what the stage's tables report, so that they need not be asked again."""
    entries = dict(state.entries)
    for player, card in scorecards.at_the_tables(state, reports).items():
        entry = entries[player]
        entries[player] = (
            replace(entry, final=card) if state.final else replace(entry, qualifying=card)
        )
    lineups = tuple(
        replace(lineup, played=reports[lineup.number].played)
        if lineup.number in reports
        else lineup
        for lineup in state.lineups
    )
    return replace(state, entries=entries, lineups=lineups, ends_at=None)


def _check_running(state: State) -> None:
    if not state.is_running:
        waiting = state.stage is Status.WAITING
        raise Refusal(ErrorCode.STALE, "This tournament has not started." if waiting else FINISHED)
