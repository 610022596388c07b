"""Some commands, carried out in one transaction: state, events and ledger together."""

import logging
import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from django.db import transaction
from msgspec.structs import replace

from tables.accounts.emblems import emblems_of
from tables.engine.formats import Unreadable
from tables.engine.refusal import ErrorCode, Refusal
from tables.engine.table import bots, clocks, line
from tables.engine.table.apply import apply, open_table
from tables.engine.table.commands import (
    ClockSetBack,
    Command,
    Configure,
    Leave,
    Recover,
    Restarted,
    Sit,
    StandBehind,
)
from tables.engine.table.events import BackersChanged
from tables.engine.table.modes import mode_of
from tables.engine.table.shared_stacks import Arrival
from tables.engine.table.shoes import SEED_BYTES
from tables.engine.table.state import Pace, State
from tables.engine.table.step import Step
from tables.engine.table.stored import ASSIGNMENTS, STATES
from tables.engine.text import msg
from tables.history.models import Shoe
from tables.live import protocol
from tables.live.models.state import LiveState
from tables.live.models.table import Table
from tables.live.models.timestamps import now_ms
from tables.live.protocol import Frame
from tables.live.store import on_screen, sql
from tables.live.store.admission import admit, admit_from_line
from tables.live.store.moving import (
    backing_of_next_in_line,
    is_from_a_backer,
    place_to_leave,
    tables_to_lock,
)
from tables.live.store.own_chips import give_own_chips
from tables.live.store.repair import rebuild
from tables.live.store.save import StepSaver, save_shoe
from tables.live.store.shared_stacks import steps_to_bring_stack
from tables.live.table_encoder import TableEncoder
from tables.tournaments.models import TournamentTable

logger = logging.getLogger(__name__)

DUE_SOON_MS = 4000
LINE_RETRY_MS = 500
# Servers' clocks may differ by less. More than this means that the clock has stepped back.
CLOCK_SLACK_MS = 10_000

# The version at which a command took effect, or why it did not.
Answer = int | Refusal

DAMAGED = Refusal(
    ErrorCode.TABLE_DAMAGED,
    msg("This table is out of order. Your chips are safe; an admin must mend it."),
)
NOT_DAMAGED = Refusal(ErrorCode.STALE, "This table has already been mended.")
LOCKED_OUT = Refusal(
    ErrorCode.UNAVAILABLE, msg("This table cannot save just now. Play will resume by itself.")
)
NO_SUCH_TABLE = Refusal(ErrorCode.TABLE_CLOSED, msg("That table no longer exists."))


class Job(NamedTuple):
    table_id: int
    command: Command
    answer: Callable[[Answer], None]
    receipt: str | None = None  # a command whose receipt is on file is not carried out again


class Cached(NamedTuple):
    revision: int
    state: State
    encoder: TableEncoder


@dataclass
class _Locked:
    """A table that this transaction has locked."""

    revision: int
    state: State
    changed: bool
    encoder: TableEncoder = field(default_factory=TableEncoder)


class Batch:
    """Nothing that a batch gathers may be used unless `commit` returns."""

    def __init__(
        self, cache: dict[int, Cached], lock_wait_ms: int | None = None, last_old_shoe: int = 0
    ) -> None:
        """With `lock_wait_ms`, a job whose table someone else has locked is left out.

        `last_old_shoe` is the id of the last shoe that was committed before the room was down.
        """
        self.frames: list[Frame] = []
        self.locked_out: list[tuple[int, Job]] = []  # each with the table that it needs
        self.due_soon: list[int] = []  # times that a quick table cannot leave to the clock's poll
        self._lock_wait_ms = lock_wait_ms
        self._last_old_shoe = last_old_shoe
        self._cache = cache
        self._tables: dict[int, _Locked] = {}
        self._revisions: dict[int, int] = {}  # of damaged tables too
        self._need_own_chips: set[int] = set()

    def commit(self, jobs: Sequence[Job]) -> list[Answer]:
        for job in jobs:
            if isinstance(job.command, Recover):  # the stored state decides whether it is needed
                self._cache.pop(job.table_id, None)
        with transaction.atomic():
            wanted = {table_id for job in jobs for table_id in self._tables_of(job)}
            rows = sql.lock_tables(wanted, self._lock_wait_ms)
            self._busy = _existing(wanted - {row.table_id for row in rows})
            self._now = now_ms()  # read after the lock, which may have taken seconds
            self._saver = StepSaver(self._now)
            for row in rows:
                self._revisions[row.table_id] = row.revision
                if not row.damaged:
                    self._open(row)
            receipts = sql.find_receipts([job.receipt for job in jobs if job.receipt])
            answers = [self._answer(job, receipts) for job in jobs]
            changed = [(pk, table) for pk, table in self._tables.items() if table.changed]
            sql.update_states([self._state_update(*table) for table in changed])
            self._saver.flush()
            if self._need_own_chips:  # they are in a round, so the next batch must look again
                LiveState.objects.filter(pk__in=self._need_own_chips).update(reconfigure=True)
        for table_id, table in self._tables.items():
            revision = table.revision + 1 if table.changed else table.revision
            self._cache[table_id] = Cached(revision, table.state, table.encoder)
        return answers

    def _open(self, row: sql.LockedRow) -> None:
        table_id = row.table_id
        try:
            self._tables[table_id] = self._load(row)
        except Unreadable as error:
            logger.error("Table %s is damaged: %s", table_id, error)
            LiveState.objects.filter(pk=table_id).update(damaged=True)
            return
        if (ahead := row.written_at - self._now) > CLOCK_SLACK_MS:
            self._apply(table_id, ClockSetBack(ahead), None)
        if row.revision and table_id not in self._cache and self._has_old_shoe(table_id):
            self._apply(table_id, Restarted(), None)
        if row.reconfigure:
            self._reconfigure(table_id)

    def _has_old_shoe(self, table_id: int) -> bool:
        number = self._tables[table_id].state.shoe.number
        shoes = Shoe.objects.filter(table=table_id, number=number)
        return shoes.filter(pk__lte=self._last_old_shoe).exists()

    def _reconfigure(self, table_id: int) -> None:
        if assigned := TournamentTable.objects.filter(pk=table_id).first():
            self._apply(table_id, ASSIGNMENTS.decode(assigned.assignment), None)
        else:
            table = Table.objects.get(pk=table_id)
            if table.needs_own_chips:
                self._need_own_chips.add(table_id)
            self._apply(table_id, Configure(table.rules, table.options), None)

    def _load(self, row: sql.LockedRow) -> _Locked:
        cached = self._cache.get(row.table_id)
        if cached and cached.revision == row.revision:
            return _Locked(row.revision, cached.state, row.reconfigure, cached.encoder)
        if row.revision:  # another process has changed it, or this one has just started
            state = STATES.decode(sql.read_state(row.table_id))
        else:
            table = Table.objects.get(pk=row.table_id)
            state = open_table(table.rules, os.urandom(SEED_BYTES), table.options)
            save_shoe(table.pk, state.shoe, self._now)
        return _Locked(row.revision, state, row.reconfigure)

    def _answer(self, job: Job, receipts: dict[str, int]) -> Answer:
        table_id, command = job.table_id, job.command
        if self._busy and (busy := [pk for pk in self._tables_of(job) if pk in self._busy]):
            self.locked_out.append((busy[0], job))
            return LOCKED_OUT
        if job.receipt in receipts:
            return receipts[job.receipt]
        if table_id not in self._revisions:
            return NO_SUCH_TABLE
        if isinstance(command, Recover):
            if table_id in self._tables:
                return NOT_DAMAGED
            self._saver.flush()  # the table is rebuilt from its rows
            state, command = rebuild(table_id, command, self._now)
            self._tables[table_id] = _Locked(self._revisions[table_id], state, changed=True)
        if table_id not in self._tables:
            return DAMAGED
        state = self._tables[table_id].state
        try:
            if not is_from_a_backer(command, state):  # whose chips are here already
                if isinstance(command, Sit | StandBehind):
                    self._leave_other_table(table_id, command)
                command = admit(table_id, state.options, command)
                if isinstance(command, Arrival) and mode_of(state.options).shares_stacks:
                    self._bring_stack(table_id, command)
            version = self._apply(table_id, command, job.receipt)
        except Refusal as refusal:
            return refusal
        if isinstance(command, Recover):
            self._reconfigure(table_id)  # it may have been assigned players while it was damaged
        if job.receipt:
            receipts[job.receipt] = version
        return version

    def _tables_of(self, job: Job) -> list[int]:
        cached = self._cache.get(job.table_id)
        return tables_to_lock(job.table_id, job.command, cached.state if cached else None)

    def _bring_stack(self, table_id: int, command: Arrival) -> None:
        self._saver.flush()
        states = {pk: table.state for pk, table in self._tables.items()}
        for pk, step in steps_to_bring_stack(table_id, command, states, self._now):
            self._take(pk, step, None)

    def _leave_other_table(self, table_id: int, command: Sit | StandBehind) -> None:
        """The old place is given up only if the new one can be had."""
        seat = place_to_leave(table_id, command, self._tables[table_id].state)
        if seat is None or seat.table_id not in self._tables:
            return
        old = self._tables[seat.table_id].state
        if old.is_in_round(command.player):
            message = msg(
                "You are in a round at %(table)s. Move when it has ended.", table=seat.table.title
            )
            raise Refusal(ErrorCode.SEATED_ELSEWHERE, message)
        trial = replace(command, chips=sum(old.chips_of(command.player)))
        apply(self._tables[table_id].state, trial, self._now, bytes(SEED_BYTES))
        self._apply(seat.table_id, Leave(command.player), None)
        self._saver.flush()  # a fan's chips are worked out from the ledger

    def _apply(self, table_id: int, command: Command, receipt: str | None) -> int:
        table, now = self._tables[table_id], self._now
        self._take(table_id, apply(table.state, command, now, os.urandom(SEED_BYTES)), receipt)
        if table_id in self._need_own_chips and table.state.round is None:
            self._need_own_chips.remove(table_id)
            self._saver.flush()
            self._take(table_id, give_own_chips(table_id, table.state, now), None)
        state = table.state
        if state.line:  # at once, so that nobody can push in
            self._serve_line(table_id)
        return state.version

    def _serve_line(self, table_id: int) -> None:
        """The seat is held for someone who is backing elsewhere, until their chips come back."""
        table = self._tables[table_id]
        if not (sit := line.next_up(table.state)):
            return
        seat = backing_of_next_in_line(table_id, table.state)
        if seat is None:
            self._apply(table_id, admit_from_line(table_id, table.state.options, sit), None)
            return
        table.changed = True  # so that a `Tick`, which locks both tables, is soon due
        other = self._tables.get(seat.table_id)
        if other and (backer := other.state.backers.get(sit.player)) and not backer.leaving:
            self._apply(seat.table_id, Leave(sit.player), None)
            self._serve_line(table_id)

    def _take(self, table_id: int, step: Step, receipt: str | None) -> None:
        table, before, now = self._tables[table_id], step.before, self._now
        table.state = state = step.state
        table.changed = table.changed or bool(step.events) or state != before
        if step.events:
            events = self._saver.save_step(table_id, before, step, receipt)
            urgent = len(step.events) > 1 or not isinstance(step.events[0], BackersChanged)
            frame = protocol.frame(
                table_id,
                before.version,
                state,
                now,
                events,
                table.encoder,
                urgent=urgent,
                emblems=emblems_of(on_screen.newcomers(step)),
            )
            self.frames.append(frame)

    def _state_update(self, table_id: int, table: _Locked) -> sql.StateUpdate:
        state = table.state
        times = [at for at in (clocks.due_at(state), bots.due_at(state)) if at is not None]
        if state.line and line.next_up(state):
            times.append(self._now + LINE_RETRY_MS)
        due_at, text = min(times, default=None), table.encoder.stored_state(state)
        if due_at and state.options.pace != Pace.NORMAL and due_at < self._now + DUE_SOON_MS:
            self.due_soon.append(due_at)
        return sql.StateUpdate(
            state.version, due_at, self._now, text, len(state.line), table_id, table.revision
        )


def _existing(table_ids: set[int]) -> set[int]:
    if not table_ids:
        return set()
    return set(LiveState.objects.filter(pk__in=table_ids).values_list("pk", flat=True))
