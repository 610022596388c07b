"""When the table stops waiting. Deadlines are part of the state, so they outlive any server."""

from msgspec.structs import replace

from tables.engine.table import (
    betting,
    events,
    heat,
    heat_bets,
    idle,
    line,
    presence,
    rebet,
    rounds,
)
from tables.engine.table.commands import Resume, Tick
from tables.engine.table.state import Countdown, Seat, State, TableKind
from tables.engine.table.step import Step

OUTAGE_GRACE_MS = 30_000
# With the clocks off there is still this limit, so that every round ends.
HIDDEN_TIMEOUT_MS = 600_000
# How long the others wait for someone who let the last clock run out.
WAIT_FOR_ABSENT_MS = 3000
# A screen that is further behind than this skips ahead, so no countdown waits longer for it.
LONGEST_BACKLOG_MS = 12_000


def due_at(state: State) -> int | None:
    """When a `Tick` will next have something to do."""
    times = [lease.until for lease in state.leases.values()] + idle.due_times(state)
    if state.line:
        times += line.due_times(state)
    if state.countdown:
        times.append(state.countdown.ends)
    times = [max(min(times), state.grace_until)] if times else []
    if state.round is None:
        times += rebet.due_times(state)
        if state.heat and (closes_at := heat.closes_at(state)) is not None:
            times.append(closes_at)
    return min(times, default=None)


def tick(step: Step, _: Tick) -> None:
    if step.now < step.state.grace_until:
        rebet.place(step)  # the grace holds back only what a player would lose by
        return
    presence.drop_expired(step)
    rebet.place(step)
    idle.warn_and_free(step)
    line.drop_the_long_away(step)
    countdown = step.state.countdown
    if countdown and countdown.ends <= step.now:
        if step.state.round is None:
            rebet.place(step, last_call=True)
            if step.state.heat:
                heat_bets.time_out(step)
            else:
                rounds.deal(step)
        else:
            rounds.time_out(step)


def resume(step: Step, _: Resume) -> None:
    grace_until, countdown = step.now + OUTAGE_GRACE_MS, step.state.countdown
    step.update(grace_until=grace_until)
    for seat in step.state.people:  # nobody could have played meanwhile
        step.note_sign_of_life(seat.player)
        rebet.stop(step, seat, rebet.ROOM_WAS_DOWN)
    line.restart_absences(step)
    if step.state.host_away_since is not None:
        step.update(host_away_since=step.now)
    if countdown and countdown.ends < grace_until:
        step.update(countdown=Countdown(step.now, grace_until, countdown.shown))
        step.emit(events.ClockExtended())


def start_countdown(step: Step) -> None:
    """Start the countdown for the open question, from when the last card will have landed."""
    if showing := sum(event.after for event in step.events):
        backlog = min(max(step.state.busy_until - step.now, 0), LONGEST_BACKLOG_MS)
        step.update(busy_until=step.now + backlog + showing)
    state = step.state
    if state.heat:
        _start_heats_countdown(step)
        return
    if state.round:
        if state.options.kind is TableKind.PRACTICE and _waits_for_its_learner(state):
            step.update(countdown=None)
            return
        seconds = state.rules.decision_seconds
        shown = state.options.clocks or all(seat.away for seat in state.awaited)
    elif state.bettors:
        seconds, shown = state.rules.bet_seconds, state.options.clocks
    else:
        if state.countdown:
            step.update(countdown=None)
        return
    # Reconnecting does not stop a countdown, or a player could stall for ever by doing so.
    if state.countdown is None or (shown and not state.countdown.shown):
        starts = max(step.now, state.busy_until)
        for_a_bot = state.round and all(seat.bot for seat in state.awaited)
        ends = starts + (seconds * 1000 if shown or for_a_bot else HIDDEN_TIMEOUT_MS)
        step.update(countdown=Countdown(starts, max(ends, state.grace_until), shown))
    if state.round is None:
        _wait_briefly_if(step, all(seat.absent for seat in betting.yet_to_bet(state)))


def _waits_for_its_learner(state: State) -> bool:
    """A practice hand is kept for as long as they are away, unless the table is closing."""
    return state.options.open and not any(seat.bot for seat in state.awaited)


def _start_heats_countdown(step: Step) -> None:
    """A tournament's clock does not wait for a first bet, and its table plays on unattended."""
    state = step.state
    if state.round is None and (step.heat.terms.paused or step.heat.is_decided):
        step.update(countdown=None)
        return
    if state.countdown is None:
        seconds = state.rules.decision_seconds if state.round else state.rules.bet_seconds
        starts = max(step.now, state.busy_until, step.heat.opens_at)
        ends = max(starts + seconds * 1000, state.grace_until)
        step.update(countdown=Countdown(starts, ends, shown=True))

    def is_missing(seat: Seat) -> bool:
        on_their_way = state.round is None and not step.heat.cards[seat.player].rounds
        return seat.absent or (seat.away and not on_their_way)

    _wait_briefly_if(step, all(map(is_missing, state.awaited or betting.yet_to_bet(state))))


def _wait_briefly_if(step: Step, only_absent: bool) -> None:
    """Shorten the countdown while only absent players are awaited, and restore it if one acts."""
    state, countdown = step.state, step.state.countdown
    assert countdown is not None
    if only_absent and countdown.shortened_from is None:
        soon = max(step.now, countdown.starts) + WAIT_FOR_ABSENT_MS
        ends = min(countdown.ends, max(soon, state.grace_until))
        step.update(countdown=replace(countdown, ends=ends, shortened_from=countdown.ends))
    elif countdown.shortened_from and not only_absent:
        step.update(
            countdown=replace(countdown, ends=countdown.shortened_from, shortened_from=None)
        )
