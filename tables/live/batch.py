"""Some commands, carried out in one transaction: state, events and ledger together."""

import logging
import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db import connection, transaction
from django.db.backends.utils import CursorWrapper

from tables.engine import bots
from tables.engine.blackjack import deadlines
from tables.engine.blackjack.commands import Command, Configure
from tables.engine.blackjack.events import EVENT_FORMAT
from tables.engine.blackjack.refusal import Code, Refusal
from tables.engine.blackjack.shoes import SEED_BYTES
from tables.engine.blackjack.state import State
from tables.engine.blackjack.table import apply, open_table
from tables.engine.blackjack.view import view
from tables.live import protocol, records, sql
from tables.live.admission import admit
from tables.live.moments import now_ms, to_datetime
from tables.live.protocol import Frame, Trouble
from tables.models import LiveState, Table
from tables.models.live import DamagedState, decode_state, encode_state

logger = logging.getLogger(__name__)

# The version at which a command took effect, or why it did not.
Answer = int | Refusal

DAMAGED = Refusal(
    Trouble.TABLE_DAMAGED, "This table is out of order. Your chips are safe; an admin must mend it."
)
NO_SUCH_TABLE = Refusal(Code.TABLE_CLOSED, "That table no longer exists.")


class Job(NamedTuple):
    table_id: int
    command: Command
    answer: Callable[[Answer], None]
    receipt: str | None = None  # a command whose receipt is on file is not carried out again


class Cached(NamedTuple):
    revision: int
    state: State


@dataclass
class _Held:
    """A table that this transaction has locked."""

    head: sql.Head
    state: State
    changed: bool = False


class Batch:
    """Nothing that a batch gathers may be used unless `commit` returns."""

    def __init__(self, cache: dict[int, Cached]) -> None:
        self.frames: list[Frame] = []
        self._cache = cache
        self._held: dict[int, _Held] = {}
        self._refused: dict[int, Refusal] = {}
        self._log: list[Sequence[Any]] = []
        self._ledger: list[Sequence[Any]] = []

    def commit(self, jobs: Sequence[Job]) -> list[Answer]:
        with transaction.atomic(), connection.cursor() as cursor:
            heads = sql.lock_tables(cursor, {job.table_id for job in jobs})
            self._now = now_ms()  # only now: the lock may have been a long time coming
            for head in heads:
                self._hold(cursor, head)
            receipts = sql.find_receipts(cursor, [job.receipt for job in jobs if job.receipt])
            answers = [self._answer(cursor, job, receipts) for job in jobs]
            changed = [held for held in self._held.values() if held.changed]
            sql.save_states(cursor, [self._save(held) for held in changed])
            sql.insert(cursor, sql.LOG, self._log)
            sql.insert(cursor, sql.LEDGER, self._ledger)
        for table_id, held in self._held.items():
            self._cache[table_id] = Cached(held.head.revision + held.changed, held.state)
        return answers

    def _hold(self, cursor: CursorWrapper, head: sql.Head) -> None:
        table_id = head.table_id
        if head.damaged:  # until an admin mends it
            self._refused[table_id] = DAMAGED
            return
        try:
            self._held[table_id] = _Held(head, self._load(head), changed=head.reconfigure)
        except DamagedState as error:
            logger.error("Table %s is damaged: %s", table_id, error)
            LiveState.objects.filter(pk=table_id).update(damaged=True)
            self._refused[table_id] = DAMAGED
            return
        if head.reconfigure:
            table = Table.objects.get(pk=table_id)
            self._apply(cursor, table_id, Configure(table.rules, table.options), None)

    def _load(self, head: sql.Head) -> State:
        cached = self._cache.get(head.table_id)
        if cached and cached.revision == head.revision:
            return cached.state
        if head.revision:  # another process got here first
            return decode_state(sql.read_state(head.table_id))
        table = Table.objects.get(pk=head.table_id)
        state = open_table(table.rules, os.urandom(SEED_BYTES), table.options)
        records.keep_shoe(table.pk, state.shoe, self._now)
        return state

    def _answer(self, cursor: CursorWrapper, job: Job, receipts: dict[str, int]) -> Answer:
        if job.receipt in receipts:
            return receipts[job.receipt]
        if job.table_id not in self._held:
            return self._refused.get(job.table_id, NO_SUCH_TABLE)
        try:
            command = admit(job.table_id, job.command)
            version = self._apply(cursor, job.table_id, command, job.receipt)
        except Refusal as refusal:
            return refusal
        if job.receipt:
            receipts[job.receipt] = version
        return version

    def _apply(
        self, cursor: CursorWrapper, table_id: int, command: Command, receipt: str | None
    ) -> int:
        held, now = self._held[table_id], self._now
        before = held.state
        step = apply(before, command, now, os.urandom(SEED_BYTES))
        held.state = state = step.state
        held.changed = held.changed or bool(step.events) or state != before
        if not step.events:
            return state.version
        records.keep(cursor, table_id, before, step)
        events = protocol.encode(step.events)
        self._log.append((table_id, state.version, now, receipt, EVENT_FORMAT, events.decode()))
        if step.transfers:
            at = connection.ops.adapt_datetimefield_value(to_datetime(now))
            self._ledger += [
                (
                    at,
                    table_id,
                    t.player,
                    t.source.value,
                    t.target.value,
                    t.amount,
                    t.reason,
                    t.round,
                )
                for t in step.transfers
            ]
        self.frames.append(
            protocol.frame(table_id, before.version, state.version, now, events, view(state))
        )
        return state.version

    def _save(self, held: _Held) -> sql.Save:
        head, state = held.head, held.state
        times = [at for at in (deadlines.due_at(state), bots.due_at(state)) if at is not None]
        due_at = min(times, default=None)
        text = encode_state(state)
        return sql.Save(state.version, due_at, self._now, text, head.table_id, head.revision)
