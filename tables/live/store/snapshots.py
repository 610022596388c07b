"""What a socket reads as it joins a table. It is SQL because a whole room may join at once."""

import time
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from msgspec import Raw

from tables.accounts.emblems import emblems_of
from tables.engine.table.backer_views import backer_views
from tables.engine.table.events import NoticeGiven, Said
from tables.engine.table.modes import mode_for
from tables.engine.table.state import NoticeKind, TableKind
from tables.engine.table.stored import RECORDS
from tables.live.encoding import unworded
from tables.live.models.fact_field import fact_in_column
from tables.live.models.members import Member
from tables.live.store import on_screen
from tables.live.store.queries import DamagedTable, select, state_and_view, stored_ms
from tables.live.table_encoder import TableEncoder

RECENT_CHAT = 30
RECENT_ROUNDS = 8
# Not for long, because chat shows its authors as they now are, which changes without the table.
SHARE_SECONDS = 1


class Snapshot(NamedTuple):
    """All but the notices are the same for everyone, and are encoded but not yet worded."""

    version: int
    view: Raw
    chat: Raw
    rounds: Raw
    backers: Raw
    emblems: Raw
    notices: Sequence[NoticeGiven] = ()


class FoundTable(NamedTuple):
    """What a socket needs to join a table."""

    table_id: int
    reconfigure: bool  # the writer has yet to see the table's latest settings
    first_visit: bool = False  # to a private table
    snapshot: Snapshot | None = None
    only_chat: bool = False  # nothing will be dealt there, as in a tournament's waiting room


class Snapshots:
    """Call it only on the reader's thread. Those who join a table together share the work."""

    def __init__(self) -> None:
        self._shared: dict[tuple[int, int], Snapshot] = {}  # by table and revision
        self._shared_until = 0.0

    def find_table(self, slug: str, player: int | None) -> FoundTable | None:
        rows = select(
            "SELECT id, host_id, revision, reconfigure, damaged, kind, is_open FROM tables_table"
            " LEFT JOIN tables_livestate ON table_id = id WHERE slug = %s",
            [slug],
        )
        if not rows:
            return None
        table_id, host, revision, reconfigure, damaged, kind, is_open = rows[0]
        first_visit, snapshot = False, None
        if host is not None and player is not None:
            first_visit = not Member.objects.filter(table=table_id, player=player).exists()
        if not (reconfigure or damaged):
            with suppress(DamagedTable):  # the hub reads it again, and flags it
                snapshot = _with_notices(self._share(table_id, revision), table_id, player)
        only_chat = not is_open and mode_for(TableKind(kind), host).assigned
        return FoundTable(table_id, bool(reconfigure), first_visit, snapshot, only_chat)

    def _share(self, table_id: int, revision: int) -> Snapshot:
        if (now := time.monotonic()) > self._shared_until:
            self._shared, self._shared_until = {}, now + SHARE_SECONDS
        if (table_id, revision) not in self._shared:
            self._shared[table_id, revision] = _public_snapshot(table_id)
        return self._shared[table_id, revision]


def read_snapshot(table_id: int, player: int | None) -> Snapshot:
    return _with_notices(_public_snapshot(table_id), table_id, player)


def _public_snapshot(table_id: int) -> Snapshot:
    state, view = state_and_view(table_id)
    records = select(
        "SELECT record_json FROM tables_round WHERE table_id = %s AND number < %s"
        " ORDER BY number DESC LIMIT %s",
        [table_id, state.round_number, RECENT_ROUNDS],
    )
    rounds = [RECORDS.decode(text).result for (text,) in reversed(records)]
    chat = _recent_chat(table_id, state.version) if state.options.chat else []
    shown = Raw(unworded(TableEncoder().unworded_view(view)))
    backers = Raw(unworded(backer_views(state)))
    emblems = Raw(unworded(emblems_of(on_screen.everyone(state, chat))))
    return Snapshot(
        state.version, shown, Raw(unworded(chat)), Raw(unworded(rounds)), backers, emblems
    )


def _recent_chat(table_id: int, version: int) -> list[Said]:
    latest = select(
        "SELECT player_id, p.name, text, reaction, at FROM tables_chatmessage"
        " JOIN accounts_player p ON p.id = player_id WHERE table_id = %s AND version <= %s"
        " ORDER BY version DESC LIMIT %s",
        [table_id, version, RECENT_CHAT],
    )
    return [
        Said(player, name, text, bool(reaction), stored_ms(at))
        for player, name, text, reaction, at in reversed(latest)
    ]


def _with_notices(snapshot: Snapshot, table_id: int, player: int | None) -> Snapshot:
    if player is None:
        return snapshot
    unread = select(
        "SELECT kind, text, at FROM tables_notice WHERE player_id = %s AND table_id = %s"
        " ORDER BY at, id",
        [player, table_id],
    )
    notices = [
        NoticeGiven(player, NoticeKind(kind), fact_in_column(text), at) for kind, text, at in unread
    ]
    return snapshot._replace(notices=notices)
