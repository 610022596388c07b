"""What the event loop needs from the database, read on a thread that never waits for a write."""

import asyncio
import time
from collections.abc import Callable, Collection
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from typing import NamedTuple, ParamSpec, TypeVar

from django.contrib.auth import get_user_model
from django.db import OperationalError, connection

from tables.engine.blackjack.events import Said
from tables.engine.blackjack.results import RoundResult
from tables.engine.blackjack.state import State
from tables.engine.blackjack.view import View, view
from tables.live import mishaps, protocol
from tables.live.moments import now_ms, to_ms
from tables.live.protocol import Frame
from tables.models import ChatMessage, LiveState, LogEntry, Round, Table
from tables.models.live import DamagedState, decode_state

RECENT_CHAT = 30
RECENT_ROUNDS = 8
LONGEST_CATCH_UP = 100

P = ParamSpec("P")
T = TypeVar("T")

_thread = ThreadPoolExecutor(1, "reader")
_failed_at = 0.0


async def read(query: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    asked_at = time.monotonic()

    def run() -> T:
        global _failed_at
        if asked_at < _failed_at:  # or a crowd that reconnects would each wait its turn to fail
            raise OperationalError("The read before this one found the database down.")
        try:
            return query(*args, **kwargs)
        except Exception as error:
            if mishaps.is_outage(error):
                _failed_at = time.monotonic()
                mishaps.start_afresh()
            raise

    return await asyncio.get_running_loop().run_in_executor(_thread, run)


class Snapshot(NamedTuple):
    version: int
    view: View
    chat: list[Said]
    rounds: list[RoundResult]


def find_table(slug: str) -> tuple[int, bool] | None:
    """A table's id, and whether the writer has yet to see its latest settings."""
    return Table.objects.filter(slug=slug).values_list("id", "live__reconfigure").first()


def _state_and_view(table_id: int) -> tuple[State, View]:
    text, damaged = LiveState.objects.values_list("state", "damaged").get(pk=table_id)
    if damaged:
        raise DamagedState("it is waiting for an admin")
    state = decode_state(text)
    try:
        return state, view(state)
    except Exception as error:
        raise DamagedState(f"it cannot be shown ({type(error).__name__})") from None


def snapshot(table_id: int) -> Snapshot:
    state, shown = _state_and_view(table_id)
    chat = ChatMessage.objects.filter(table=table_id, version__lte=state.version)
    rounds = Round.objects.filter(table=table_id, number__lt=state.round_number)
    return Snapshot(
        state.version,
        shown,
        [
            Said(message.player_id, message.name, message.text, message.reaction, to_ms(message.at))
            for message in chat.order_by("-version")[: RECENT_CHAT * state.options.chat]
        ][::-1],
        [round_.record.result for round_ in rounds.order_by("-number")[:RECENT_ROUNDS]][::-1],
    )


def missed_frame(table_id: int, since: int) -> Frame:
    """Everything after version `since`, as one frame."""
    state, shown = _state_and_view(table_id)
    since = max(since, state.version - LONGEST_CATCH_UP)
    entries = LogEntry.objects.filter(table=table_id, version__range=(since + 1, state.version))
    lists = entries.order_by("version").values_list("events", flat=True)
    events = f"[{','.join(text[1:-1] for text in lists)}]".encode()
    return protocol.frame(table_id, since, state.version, now_ms(), events, shown)


def versions(table_ids: Collection[int]) -> dict[int, int | None]:
    """None for a damaged table. A deleted one is left out."""
    rows = LiveState.objects.filter(pk__in=table_ids).values_list("pk", "version", "damaged")
    return {pk: None if damaged else version for pk, version, damaged in rows}


def due_tables(by: int) -> list[int]:
    with connection.cursor() as cursor:  # asked several times a second, so it skips the ORM
        cursor.execute(
            "SELECT table_id FROM tables_livestate WHERE due_at <= %s AND NOT damaged", [by]
        )
        return [table_id for (table_id,) in cursor.fetchall()]


def tables_in_use() -> list[int]:
    rows = LiveState.objects.filter(due_at__isnull=False, damaged=False)
    return list(rows.values_list("pk", flat=True))


def revocations(since: datetime) -> dict[int, int]:
    """The players who have signed out or been banned, and when."""
    players = get_user_model().objects.filter(sockets_revoked_at__gt=since)
    return {pk: to_ms(at) for pk, at in players.values_list("pk", "sockets_revoked_at") if at}
