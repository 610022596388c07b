"""The statements that run for every action. The ORM would cost more than the action itself.

They go straight to the database's driver, and each one's text stays the same however many rows it
writes, so that it is parsed only once.
"""

from collections.abc import Collection, Sequence
from functools import cache
from typing import Any, NamedTuple

import msgspec
from django.db import DEFAULT_DB_ALIAS, connections

from tables.live.models.timestamps import to_datetime

Row = Sequence[Any]


class Columns(NamedTuple):
    table: str
    names: str  # with a comma and a space between


LOG = Columns("tables_logentry", "table_id, version, at, receipt, format, events")
LEDGER = Columns(
    "tables_ledgerentry", "at, table_id, player_id, source, target, amount, reason, round"
)
ROUNDS = Columns("tables_round", "table_id, number, shoe_number, ended_at, record_json")
ROUND_SEATS = Columns("tables_roundseat", "round_id, player_id, number, net, behind")
PLAYED_NAMES = Columns("tables_playedname", "player_id, name")


class LockedRow(NamedTuple):
    """A `LiveState`, without its state."""

    table_id: int
    revision: int
    reconfigure: bool
    damaged: bool
    written_at: int


class StateUpdate(NamedTuple):
    version: int
    due_at: int | None
    written_at: int
    state: str
    waiting: int
    table_id: int
    revision: int  # the one that it replaces


_STATES = Columns("tables_livestate", ", ".join(StateUpdate._fields))
_UPDATE_STATE = (
    "UPDATE tables_livestate AS old"
    " SET revision = old.revision + 1, reconfigure = false, damaged = false,"
)
_LOCK = f"SELECT {', '.join(LockedRow._fields)} FROM tables_livestate WHERE"


def lock_tables(table_ids: Collection[int], wait_ms: int | None = None) -> list[LockedRow]:
    """In id order, so that two processes never wait for each other.

    With `wait_ms`, a table that someone else has locked is left out, and the transaction fails
    rather than wait longer than that for any other row. SQLite has no row locks.
    """
    among, ids = _among("table_id", table_ids)
    if _on_sqlite():
        rows = _run(f"{_LOCK} {among}", ids)
    elif wait_ms is None:
        rows = _run(f"{_LOCK} {among} ORDER BY table_id FOR UPDATE", ids)
    else:
        limit = f"set_config('lock_timeout', '{wait_ms:d}', true) <> ''"  # in the same round trip
        rows = _run(f"{_LOCK} {limit} AND {among} FOR UPDATE SKIP LOCKED", ids)
    return [LockedRow(*row) for row in rows]


def read_state(table_id: int) -> str:
    among, ids = _among("table_id", [table_id])
    return str(_run(f"SELECT state FROM tables_livestate WHERE {among}", ids)[0][0])


def find_receipts(receipts: Sequence[str]) -> dict[str, int]:
    """The version at which each of these commands took effect, for those that already did."""
    if not receipts:
        return {}
    among, values = _among("receipt", receipts)
    return dict(_run(f"SELECT receipt, version FROM tables_logentry WHERE {among}", values))


def update_states(updates: Sequence[StateUpdate]) -> None:
    if not updates:
        return
    if _on_sqlite():
        changes = "version = ?, due_at = ?, written_at = ?, state = ?, waiting = ?"
        count = _write(f"{_UPDATE_STATE} {changes} WHERE table_id = ? AND revision = ?", updates)
    else:
        count = _write(
            f"{_UPDATE_STATE} version = new.version, due_at = new.due_at,"
            " written_at = new.written_at, state = new.state, waiting = new.waiting"
            f" FROM {_json_rows(_STATES)} AS new"
            " WHERE old.table_id = new.table_id AND old.revision = new.revision",
            [[_as_json(_STATES, updates)]],
        )
    if count != len(updates):
        raise RuntimeError("A table changed while it was locked.")


def insert(into: Columns, rows: Sequence[Row], on_conflict: str = "") -> None:
    """`on_conflict` is that clause, in which the row that is there already is called `kept`."""
    if rows:
        statement, parameters = _insertion(into, rows)
        _write(f"{statement} {on_conflict}", parameters)


def insert_one(into: Columns, row: Row) -> int:
    """Gives the new row's id."""
    statement, (parameters,) = _insertion(into, [row])
    if _on_sqlite():
        _run(statement, parameters)
        return int(_run("SELECT last_insert_rowid()", [])[0][0])
    return int(_run(f"{statement} RETURNING id", parameters)[0][0])


def moment(ms: int) -> object:
    """A time, as a `DateTimeField` stores it."""
    return connections[DEFAULT_DB_ALIAS].ops.adapt_datetimefield_value(to_datetime(ms))


def _insertion(into: Columns, rows: Sequence[Row]) -> tuple[str, Sequence[Row]]:
    start = f"INSERT INTO {into.table} AS kept ({into.names})"
    if _on_sqlite():
        return f"{start} VALUES ({_marks(len(rows[0]))})", rows
    return f"{start} SELECT {into.names} FROM {_json_rows(into)}", [[_as_json(into, rows)]]


def _json_rows(columns: Columns) -> str:
    """PostgreSQL takes all the rows as one JSON value, which is far cheaper to send than many."""
    return f"json_populate_recordset(NULL::{columns.table}, %s)"


def _as_json(columns: Columns, rows: Sequence[Row]) -> str:
    names = columns.names.split(", ")
    return msgspec.json.encode([dict(zip(names, row, strict=True)) for row in rows]).decode()


def _among(column: str, values: Collection[Any]) -> tuple[str, Row]:
    if _on_sqlite():
        return f"{column} IN ({_marks(len(values))})", list(values)
    return f"{column} = ANY(%s)", [list(values)]


def _marks(count: int) -> str:
    return ", ".join("?" * count)


@cache
def _on_sqlite() -> bool:
    return connections[DEFAULT_DB_ALIAS].vendor == "sqlite"


def _run(statement: str, parameters: Row) -> list[Any]:
    database = connections[DEFAULT_DB_ALIAS]
    with database.wrap_database_errors:
        if database.connection is None:
            database.ensure_connection()
        return list(database.connection.execute(statement, parameters).fetchall())


def _write(statement: str, each: Sequence[Row]) -> int:
    """Run it for each set of parameters, inside a transaction, and count the rows."""
    database = connections[DEFAULT_DB_ALIAS]
    with database.wrap_database_errors:
        if len(each) == 1:
            return int(database.connection.execute(statement, each[0]).rowcount)
        return int(database.connection.executemany(statement, each).rowcount)
