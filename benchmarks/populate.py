"""Fills a new database with full tables in mid-play: `populate TABLES ROUNDS BACKERS`.

It prints each table's slug and its players' session cookies. The last table's list goes on with
those of BACKERS guests who have no seat.
"""

# ruff: noqa: E402

import json
import secrets
import sys
from datetime import timedelta
from typing import Any

import django
import msgspec

django.setup()

from django.contrib import auth
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.db import transaction
from django.utils import timezone

from benchmarks.moves import MOVES_IN_A_ROUND, SEATS, next_move
from benchmarks.wire import ROOM_ID
from casino.cli.first_run import prepare_database
from tables.accounts.models import Player
from tables.engine.chips import STARTING_CHIPS, Account, Transfer
from tables.engine.table.apply import apply, open_table
from tables.engine.table.commands import Sit
from tables.engine.table.shoes import SEED_BYTES
from tables.engine.table.state import State
from tables.engine.table.stored import STATES
from tables.engine.table.view import view
from tables.live import protocol
from tables.live.models.timestamps import now_ms
from tables.live.store.batch import Batch, Cached, Job
from tables.live.store.ledger import write_ledger
from tables.live.store.save import save_shoe
from tables.live.table_encoder import TableEncoder
from tables.models import Balance, LiveState, RoomIdentity, Round, Seat, Table


def make_guests(count: int) -> list[Player]:
    """In bulk, which skips the signal that gives a new player their chips."""
    guests = Player.objects.bulk_create(
        Player(username=f"bench-{n}", name=f"Guest {n}", is_guest=True) for n in range(count)
    )
    Balance.objects.bulk_create(Balance(player=guest) for guest in guests)
    issue = (Account.ISSUER, Account.BALANCE, STARTING_CHIPS, "starting chips")
    write_ledger([(None, Transfer(guest.pk, *issue)) for guest in guests], now_ms())
    return guests


def fill_seats(table: Table, party: list[Player]) -> State:
    """Open a table with these guests seated. A `sit` each would take most of a quick run."""
    now, seed = now_ms(), secrets.token_bytes(SEED_BYTES)
    state = open_table(table.rules, seed, table.options)
    save_shoe(table.pk, state.shoe, now)
    for guest in party:
        sit = Sit(guest.pk, guest.name, STARTING_CHIPS, len(state.seats) + 1, server="bench")
        state = apply(state, sit, now, seed).state
    LiveState.objects.filter(table=table).update(
        state=STATES.encode(state), version=state.version, revision=1, reconfigure=False
    )
    Seat.objects.bulk_create(
        Seat(table=table, player_id=each.id, number=each.seat) for each in state.people
    )
    move = (Account.BALANCE, Account.STACK, STARTING_CHIPS, "sat down")
    write_ledger([(table.pk, Transfer(guest.pk, *move)) for guest in party], now)
    return state


def sign_in(guest: Player) -> Session:
    contents = {
        auth.SESSION_KEY: str(guest.pk),
        auth.BACKEND_SESSION_KEY: "django.contrib.auth.backends.ModelBackend",
        auth.HASH_SESSION_KEY: guest.get_session_auth_hash(),
    }
    tomorrow = timezone.now() + timedelta(days=1)
    return Session(secrets.token_hex(16), SessionStore().encode(contents), tomorrow)


class Rehearsal:
    """Real play at every table, through the room's own transaction but with no sockets."""

    def __init__(self, states: dict[int, State]) -> None:
        self._cache = {pk: Cached(1, state, TableEncoder()) for pk, state in states.items()}
        self._frames = {pk: protocol.encode({"view": view(state)}) for pk, state in states.items()}

    def move(self, table_ids: list[int]) -> None:
        self._commit([self._job(pk, *next_move(self._frames[pk])) for pk in table_ids])

    def _job(self, table_id: int, seat: int, message: dict[str, Any]) -> Job:
        player = self._cache[table_id].state.seats[seat + 1].player
        request = msgspec.convert({**message, "id": secrets.token_hex(6)}, protocol.AnyRequest)
        command = protocol.to_command(request, player, "bench")
        return Job(table_id, command, print, f"{table_id}:{player}:{request.id}")

    def _commit(self, jobs: list[Job]) -> None:
        batch = Batch(self._cache)
        batch.commit(jobs)
        self._frames.update({frame.table_id: frame.message("en") for frame in batch.frames})


@transaction.atomic
def populate(count: int, rounds: int, backers: int) -> dict[str, list[str]]:
    # Long clocks, so that no table times out while another server has its turn.
    clocks = {"bet_seconds": 600, "decision_seconds": 600}
    tables = [
        Table.objects.create(name="Bench", slug=f"bench-{n}", bet_behind=backers > 0, **clocks)
        for n in range(count)
    ]
    guests = make_guests(count * SEATS + backers)
    parties = {table.pk: guests[n * SEATS : (n + 1) * SEATS] for n, table in enumerate(tables)}

    rehearsal = Rehearsal({table.pk: fill_seats(table, parties[table.pk]) for table in tables})
    for _ in range(rounds * MOVES_IN_A_ROUND):
        rehearsal.move(list(parties))
    # Out of step with each other, so that any moment has its share of each kind of move.
    for move in range(MOVES_IN_A_ROUND):
        if ahead := [pk for pk in parties if pk % MOVES_IN_A_ROUND > move]:
            rehearsal.move(ahead)
    Round.objects.update(graded=True)  # or the server would be catching up while it is measured

    if backers:
        parties[tables[-1].pk] += guests[count * SEATS :]
    return {
        table.slug: [s.pk for s in Session.objects.bulk_create(map(sign_in, parties[table.pk]))]
        for table in tables
    }


if __name__ == "__main__":
    prepare_database()
    RoomIdentity.objects.create(pk=1, code=ROOM_ID)
    print(json.dumps(populate(*map(int, sys.argv[1:]))))
