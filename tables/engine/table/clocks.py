"""When the table stops waiting. Deadlines are part of the state, so they outlive any server."""

from msgspec.structs import replace

from tables.engine.table import (
    backers,
    events,
    idle,
    line,
    notice_facts,
    presence,
    rebet,
    rounds,
    showdown,
)
from tables.engine.table.commands import Resume, Tick
from tables.engine.table.modes import mode_of
from tables.engine.table.state import Countdown, Player, State
from tables.engine.table.step import Step

OUTAGE_GRACE_MS = 30_000
# How long the others wait for someone who let the last clock run out.
WAIT_FOR_ABSENT_MS = 3000
# With the clocks off, how long someone who gives no sign of life may keep the others waiting.
PATIENCE_MS = 60_000
# A screen that is further behind than this skips ahead, so no countdown waits longer for it.
LONGEST_BACKLOG_MS = 12_000


def due_at(state: State) -> int | None:
    """When a `Tick` will next have something to do."""
    mode = mode_of(state.options)
    times = [lease.until for lease in state.leases.values()] + idle.due_times(state, mode)
    if state.line:
        times += line.due_times(state)
    if state.backers:
        times += backers.due_times(state)
    if state.countdown:
        times.append(state.countdown.ends)
    if (at := _patience_ends(state)) is not None:
        times.append(at)
    times = [max(min(times), state.grace_until)] if times else []
    if state.round is None:
        times += rebet.due_times(state)
        if (at := mode.due_at(state)) is not None:
            times.append(at)
    elif state.countdown and state.countdown.ends < state.grace_until and showdown.is_on(state):
        times.append(state.countdown.ends)
    return min(times, default=None)


def tick(step: Step, _: Tick) -> None:
    if step.now < step.state.grace_until:
        rebet.place(step)  # the grace holds back only what a player would lose by
        countdown = step.state.countdown
        if countdown and countdown.ends <= step.now and showdown.is_on(step.state):
            rounds.move_dealer(step)
        return
    presence.drop_expired(step)
    rebet.place(step)
    idle.warn_and_free(step)
    line.drop_the_long_away(step)
    backers.send_home_the_long_away(step)
    if (at := _patience_ends(step.state)) is not None and at <= step.now:
        _show_clock(step)
    countdown = step.state.countdown
    if countdown and countdown.ends <= step.now:
        if step.state.round is None:
            rebet.place(step, last_call=True)
            step.mode.close_bets(step)
        elif step.state.awaited:
            rounds.time_out(step)
        else:
            rounds.move_dealer(step)


def _patience_ends(state: State) -> int | None:
    """When a table with its clocks off will show one, since whoever it waits for may have gone."""
    countdown = state.countdown
    if countdown is None or countdown.shown or state.options.clocks:
        return None
    owing = [player for player in owing_a_move(state) if not player.bot]
    others_wait = any(
        not (player.away or player.sitting_out or player in owing) for player in state.people
    )
    if not (owing and others_wait):
        return None
    return max(countdown.starts, *(player.idle_since for player in owing)) + PATIENCE_MS


def _show_clock(step: Step) -> None:
    state = step.state
    assert state.countdown is not None
    seconds = state.rules.decision_seconds if state.round else state.rules.bet_seconds
    ends = step.now + seconds * 1000
    step.update(countdown=Countdown(step.now, ends, True, hidden_ends=state.countdown.ends))
    for player in owing_a_move(state):
        step.emit(events.SeatChanged(player.seat))


def _hide_clock_if_answered(step: Step) -> None:
    """Someone who is only thinking gets their time back, within the hidden countdown's limit."""
    countdown = step.state.countdown
    if (
        countdown is None
        or countdown.hidden_ends is None
        or countdown.hidden_ends <= countdown.ends
    ):
        return
    for player in owing_a_move(step.state):
        if player.idle_since >= countdown.starts and not (player.away or player.bot):
            # It starts in the past, so that anyone else who has gone gains no new minute by it.
            starts = countdown.starts - PATIENCE_MS
            step.update(countdown=Countdown(starts, countdown.hidden_ends, shown=False))
            step.emit(events.SeatChanged(player.seat))
            return


def owing_a_move(state: State) -> list[Player]:
    seats = state.awaited if state.round else mode_of(state.options).yet_to_bet(state)
    return state.players_at(seats)


def resume(step: Step, _: Resume) -> None:
    grace_until, countdown = step.now + OUTAGE_GRACE_MS, step.state.countdown
    step.update(grace_until=grace_until)
    for player in step.state.people:  # nobody could have played meanwhile
        step.note_sign_of_life(player.id)
        rebet.stop(step, player, notice_facts.ROOM_WAS_DOWN)
    line.restart_absences(step)
    backers.restart_absences(step)
    if step.state.host_away_since is not None:
        step.update(host_away_since=step.now)
    if countdown and countdown.ends < grace_until:
        extended = replace(countdown, starts=step.now, ends=grace_until, shortened_from=None)
        step.update(countdown=extended)
        step.emit(events.ClockExtended())


def start_countdown(step: Step) -> None:
    """Start the countdown for the open question, from when the last card will have landed."""
    if showing := sum(event.after for event in step.events):
        backlog = min(max(step.state.busy_until - step.now, 0), LONGEST_BACKLOG_MS)
        step.update(busy_until=step.now + backlog + showing)
    _hide_clock_if_answered(step)
    state, wait = step.state, step.mode.wait(step.state)
    if wait is None:
        if state.countdown:
            step.update(countdown=None)
        return
    # Reconnecting does not stop a countdown, or a player could stall for ever by doing so.
    if state.countdown is None or (wait.shown and not state.countdown.shown):
        starts = max(step.now, state.busy_until, wait.not_before)
        ends = starts + wait.seconds * 1000
        if ends < state.grace_until and not showdown.is_on(state):
            ends = state.grace_until
        step.update(countdown=Countdown(starts, ends, wait.shown))
    _wait_briefly_if(step, wait.only_for_absent)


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
