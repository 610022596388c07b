"""Reading and changing a table's stored state directly, without going through the writer."""

from django.db import transaction
from msgspec.structs import replace

from tables.engine.table.events import OptionsChanged
from tables.engine.table.stored import EVENTS, STATES
from tables.live.models.timestamps import now_ms
from tables.models import LiveState, LogEntry, Table


def live_field(slug, name):
    return getattr(LiveState.objects.get(table__slug=slug), name)


def update_live_row(slug, **fields):
    LiveState.objects.filter(table__slug=slug).update(**fields)


def read_state(slug):
    return STATES.decode(live_field(slug, "state"))


def is_waiting_for_a_bet_by_hand(slug):
    state = read_state(slug)
    return not (
        state.round or any(state.has_bet(each.id) or each.rebet_at for each in state.people)
    )


def lock_live_row(slug):
    return LiveState.objects.select_for_update().get(table=Table.objects.get(slug=slug))


@transaction.atomic
def change_state(slug, change, **fields):
    """Store `change(state)`, and any other `fields` of the row. Players are sent no frame."""
    live = lock_live_row(slug)
    text = STATES.encode(change(STATES.decode(live.state)))
    update_live_row(slug, state=text, revision=live.revision + 1, **fields)


def expire_countdown(slug):
    def expire(state):
        return replace(state, countdown=replace(state.countdown, ends=0))

    change_state(slug, expire, due_at=0)


@transaction.atomic
def shorten_countdown(slug, milliseconds):
    """Make the countdown, if there is one, end this soon. Players are shown the change."""
    live = lock_live_row(slug)
    state, now, version = STATES.decode(live.state), now_ms(), live.version + 1
    if not state.countdown:
        return
    countdown = replace(state.countdown, starts=now, ends=now + milliseconds)
    shortened = replace(state, version=version, countdown=countdown, grace_until=0)
    change_state(slug, lambda _: shortened, version=version, due_at=countdown.ends)
    # A new version needs a log entry, so log an event that changes nothing.
    events = EVENTS.encode([OptionsChanged(state.options)])
    LogEntry.objects.create(
        table=live.table, version=version, at=now, format=EVENTS.number, events=events
    )


def skip_the_grace(slug):
    """After a restart no clock runs out for 30 seconds."""

    def skip(state):
        countdown = state.countdown
        if countdown and countdown.ends == state.grace_until:
            countdown = replace(countdown, ends=now_ms())
        return replace(state, countdown=countdown, grace_until=0)

    if read_state(slug).grace_until:
        change_state(slug, skip, due_at=0)


def postpone_countdown(slug):
    """It starts in two minutes, so not even the short wait for someone who is away runs out."""

    def postpone(state):
        starts, ends = state.countdown.starts + 120_000, state.countdown.ends + 120_000
        return replace(state, countdown=replace(state.countdown, starts=starts, ends=ends))

    change_state(slug, postpone)


def make_idle(slug, milliseconds):
    """Move every seat's last sign of life this far into the past."""

    def age(state):
        since = now_ms() - milliseconds
        players = {id_: replace(each, idle_since=since) for id_, each in state.players.items()}
        return replace(state, players=players)

    change_state(slug, age, due_at=0)


def let_a_minute_pass(slug):
    """For the countdown's start and every seat's last sign of life."""

    def age(state):
        return replace(state, countdown=replace(state.countdown, starts=now_ms() - 60_000))

    change_state(slug, age)
    make_idle(slug, 60_000)


def delay_the_clock(slug):
    """As if the screens were far behind, which leaves time to call `hold_the_showdown`."""
    change_state(slug, lambda state: replace(state, busy_until=now_ms() + 600_000))


def hold_the_showdown(slug):
    """The dealer waits until `shorten_countdown`."""

    def hold(state):
        assert not state.round.awaited
        countdown = replace(state.countdown, ends=now_ms() + 600_000)
        return replace(state, countdown=countdown, busy_until=0)

    change_state(slug, hold)
