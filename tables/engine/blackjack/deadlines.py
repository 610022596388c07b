"""When the table stops waiting. Deadlines are part of the state, so they outlive any server."""

from msgspec.structs import replace

from tables.engine.blackjack import attendance, events, pace, play, seating
from tables.engine.blackjack.actions import DecidedBy
from tables.engine.blackjack.commands import Resume, Tick
from tables.engine.blackjack.state import Clock, LeaveReason, Seat, State
from tables.engine.blackjack.step import Step

IDLE_ROUNDS = 3
IDLE_TIME = 300_000
LAST_CHANCE = 30_000
OUTAGE_GRACE = 30_000
# With the clocks off, even someone who is connected cannot hold the others' chips for ever.
PATIENCE = 600_000


def due_at(state: State) -> int | None:
    """When a `Tick` will next have something to do."""
    times = [audience.until for audience in state.audiences.values()]
    times += [_idle_at(seat) for seat in _idlers(state)]
    if state.clock:
        times.append(state.clock.ends)
    return max(min(times), state.grace_until) if times else None


def tick(step: Step, _: Tick) -> None:
    if step.now < step.state.grace_until:
        return
    attendance.drop_lapsed(step)
    for seat in _idlers(step.state):
        if _idle_at(seat) <= step.now:
            seating.unseat(step, seat, LeaveReason.IDLE)
    clock = step.state.clock
    if clock and clock.ends <= step.now:
        if step.state.round is None:
            play.deal(step)
        else:
            for seat in step.state.awaited:
                play.pass_for(step, seat, DecidedBy.CLOCK)


def resume(step: Step, _: Resume) -> None:
    grace_until, clock = step.now + OUTAGE_GRACE, step.state.clock
    step.update(grace_until=grace_until)
    for seat in step.state.people:  # nobody could have bet meanwhile
        step.update_seat(seat.number, idle_since=step.now)
    if clock and clock.ends < grace_until:
        step.update(clock=replace(clock, starts=step.now, ends=grace_until))
        step.emit(events.ClockExtended())


def wind_clock(step: Step) -> None:
    """Start the clock on the open question, from when the last card will have landed."""
    if showing := sum(event.after for event in step.events):
        backlog = min(max(step.state.busy_until - step.now, 0), pace.LONGEST_BACKLOG)
        step.update(busy_until=step.now + backlog + showing)
    state = step.state
    if state.round:
        seconds = state.rules.decision_seconds
        shown = state.options.clocks or all(seat.away for seat in state.awaited)
    elif state.bettors:
        seconds, shown = state.rules.bet_seconds, state.options.clocks
    else:
        step.update(clock=None)
        return
    # Coming back does not stop a clock, or dropping in and out would put a decision off for ever.
    if state.clock is None or (shown and not state.clock.shown):
        starts = max(step.now, state.busy_until)
        for_a_bot = state.round and all(seat.bot for seat in state.awaited)
        ends = starts + (seconds * 1000 if shown or for_a_bot else PATIENCE)
        step.update(clock=Clock(starts, max(ends, state.grace_until), shown))


def allow_time_to_bet(step: Step) -> None:
    """However long a round took, whoever waited through it gets a chance to join the next."""
    earliest = step.now + LAST_CHANCE - IDLE_TIME
    for seat in step.state.people:
        if seat.idle_since < earliest:
            step.update_seat(seat.number, idle_since=earliest)


def _idlers(state: State) -> list[Seat]:
    return [] if state.round else [seat for seat in state.people if not seat.bet]


def _idle_at(seat: Seat) -> int:
    return seat.idle_since + IDLE_TIME
