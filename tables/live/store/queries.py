"""What sockets, the hub and the clock ask of the database, by way of the `Reader`."""

import logging
from collections.abc import Collection, Sequence
from datetime import UTC, datetime
from typing import Any

from django.db import connection

from tables.accounts.emblems import emblems_of
from tables.accounts.models import Player
from tables.engine.formats import Unreadable
from tables.engine.table.state import State
from tables.engine.table.stored import STATES
from tables.engine.table.view import View, view
from tables.history.models import Shoe
from tables.live import protocol
from tables.live.encoding import unworded
from tables.live.models.state import LiveState, LogEntry, Seat, SeatApart
from tables.live.models.timestamps import now_ms, to_ms
from tables.live.protocol import Frame
from tables.live.store import on_screen
from tables.live.table_encoder import TableEncoder

logger = logging.getLogger(__name__)

LONGEST_CATCH_UP = 100  # versions


class DamagedTable(Exception):
    """A table's stored state cannot be used until an admin mends it."""


def select(statement: str, parameters: Sequence[Any]) -> list[Any]:
    """Only for what a socket reads as it joins. Through the ORM, it takes 2 ms more CPU."""
    with connection.cursor() as cursor:
        cursor.execute(statement, parameters)
        return list(cursor.fetchall())


def stored_ms(moment: datetime) -> int:
    """For a time that `select` gave. SQLite's are in UTC, and do not say so."""
    return to_ms(moment.replace(tzinfo=moment.tzinfo or UTC))


def missed_frame(table_id: int, since: int) -> Frame:
    """Everything after version `since`, as one frame."""
    state, _ = state_and_view(table_id)
    since = max(since, state.version - LONGEST_CATCH_UP)
    entries = LogEntry.objects.filter(table=table_id, version__range=(since + 1, state.version))
    try:
        events = [
            event for entry in entries.order_by("version") for event in entry.decoded_events()
        ]
    except Unreadable as error:
        logger.error("Table %s's log cannot be read: %s", table_id, error)
        since, events = state.version, []  # a gap, so clients just show the view
    emblems = emblems_of(on_screen.everyone(state, events))
    return protocol.frame(
        table_id, since, state, now_ms(), unworded(events), TableEncoder(), emblems=emblems
    )


def versions(table_ids: Collection[int]) -> dict[int, int | None]:
    """None for a damaged table. A deleted one is left out."""
    rows = LiveState.objects.filter(pk__in=table_ids).values_list("pk", "version", "damaged")
    return {pk: None if damaged else version for pk, version, damaged in rows}


def due_tables(by: int) -> list[int]:
    rows = LiveState.objects.filter(due_at__lte=by, damaged=False)
    return list(rows.values_list("pk", flat=True))


def seated_people() -> list[tuple[int, int]]:
    """Each one's table and player."""
    in_use = SeatApart.objects.filter(table__live__due_at__isnull=False)
    return [
        seat
        for seats in (Seat.objects.all(), in_use)
        for seat in seats.seated().filter(player__is_bot=False).values_list("table", "player")
    ]


def tables_in_use() -> list[int]:
    rows = LiveState.objects.filter(due_at__isnull=False, damaged=False)
    return list(rows.values_list("pk", flat=True))


def last_shoe() -> int:
    return Shoe.objects.order_by("-pk").values_list("pk", flat=True).first() or 0


def revocations(since: datetime) -> dict[int, int]:
    """The players who have signed out or been banned, and when."""
    players = Player.objects.filter(sockets_revoked_at__gt=since)
    return {pk: to_ms(at) for pk, at in players.values_list("pk", "sockets_revoked_at") if at}


def state_and_view(table_id: int) -> tuple[State, View]:
    rows = select("SELECT state, damaged FROM tables_livestate WHERE table_id = %s", [table_id])
    if not rows:
        raise LiveState.DoesNotExist
    text, damaged = rows[0]
    if damaged:
        raise DamagedTable
    try:
        state = STATES.decode(text)
        return state, view(state)
    except Unreadable as error:
        logger.error("Table %s cannot be read: %s", table_id, error)
    except Exception:
        logger.exception("Table %s cannot be shown", table_id)
    raise DamagedTable
