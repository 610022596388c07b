"""The statements that run for every action. The ORM would cost more than the action itself."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from django.db import connection
from django.db.backends.utils import CursorWrapper


class Head(NamedTuple):
    table_id: int
    revision: int
    reconfigure: bool
    damaged: bool


def _marks(count: int) -> str:
    return ", ".join(["%s"] * count)


def lock_tables(cursor: CursorWrapper, table_ids: Collection[int]) -> list[Head]:
    """In id order, so that two processes never wait for each other."""
    lock = " FOR UPDATE" if connection.features.has_select_for_update else ""
    cursor.execute(
        "SELECT table_id, revision, reconfigure, damaged FROM tables_livestate"
        f" WHERE table_id IN ({_marks(len(table_ids))}) ORDER BY table_id{lock}",
        list(table_ids),
    )
    return [Head(*row) for row in cursor.fetchall()]


def read_state(table_id: int) -> str:
    with connection.cursor() as cursor:
        cursor.execute("SELECT state FROM tables_livestate WHERE table_id = %s", [table_id])
        return str(cursor.fetchone()[0])


def find_receipts(cursor: CursorWrapper, receipts: Sequence[str]) -> dict[str, int]:
    """The version at which each of these commands took effect, for those that already did."""
    if not receipts:
        return {}
    cursor.execute(
        f"SELECT receipt, version FROM tables_logentry WHERE receipt IN ({_marks(len(receipts))})",
        receipts,
    )
    return dict(cursor.fetchall())


class Save(NamedTuple):
    version: int
    due_at: int | None
    written_at: int
    state: str
    table_id: int
    revision: int  # the one that it replaces


def save_states(cursor: CursorWrapper, saves: Sequence[Save]) -> None:
    statement = (
        "UPDATE tables_livestate SET revision = revision + 1, reconfigure = false,"
        " version = %s, due_at = %s, written_at = %s, state = %s"
        " WHERE table_id = %s AND revision = %s"
    )
    if not saves:
        return
    if len(saves) == 1:
        cursor.execute(statement, saves[0])
    else:  # on PostgreSQL, in one round trip
        cursor.executemany(statement, saves)
    if cursor.rowcount != len(saves):
        raise RuntimeError("A table changed while it was locked.")


LOG = "tables_logentry (table_id, version, at, receipt, format, events)"
LEDGER = "tables_ledgerentry (at, table_id, player_id, source, target, amount, reason, round)"
ROUND_SEATS = "tables_roundseat (round_id, player_id, number, net)"


def insert(cursor: CursorWrapper, into: str, rows: Sequence[Sequence[Any]]) -> None:
    if not rows:
        return
    row = f"({_marks(len(rows[0]))})"
    if connection.vendor == "sqlite":  # it keeps a statement compiled, if the text is the same
        cursor.executemany(f"INSERT INTO {into} VALUES {row}", rows)
    else:
        values = ", ".join([row] * len(rows))
        cursor.execute(f"INSERT INTO {into} VALUES {values}", [v for row in rows for v in row])
