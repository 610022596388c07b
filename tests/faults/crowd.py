"""Clients on several tables, spread over a room's processes."""

import json
import random
import threading
from contextlib import contextmanager

from tables.engine.table.backer_views import backer_views
from tables.engine.table.stored import STATES
from tables.live import protocol
from tables.models import LiveState
from tests.faults.client import Backer, Client
from tests.faults.frame_checker import FrameChecker
from tests.support.remote.players import audit_differences
from tests.support.services import wait_until

TIMEOUT_SECONDS = 90


def stored_tables(slugs):
    """By slug: the table's version, its view, its backers, and its count of rounds on record."""
    tables = {}
    for row in LiveState.objects.filter(table__slug__in=slugs):
        view = json.loads(protocol.encode(row.view()))
        backers = json.loads(protocol.encode(backer_views(STATES.decode(row.state))))
        tables[row.table.slug] = (row.version, view, backers, row.table.rounds.count())
    return tables


class Crowd:
    """Each table has a player on one spot, another on one or two, and a backer.

    One more player is always trying to sit at two tables at once.
    """

    def __init__(self, room, seed, tables=3):
        self.room, self.random, self.checker = room, random.Random(seed), FrameChecker()
        self.playing = self.closed = False
        self.episode = 0  # counts the calls of `at_play`
        self.max_think_seconds = 0.1  # between a client's commands
        self.network_fault_rate = 0.02  # the share of commands that are lost, repeated or late
        self.sent_to = {server: threading.Event() for server in room.servers}
        self.tables = [room.make_table(max_spots=2, bet_behind=True) for _ in range(tables)]
        self.clients = []
        for table in self.tables:
            for role in ({}, {"greedy": True}, {"kind": Backer}):
                self._add(table, room.make_player(f"Player {len(self.clients)}"), **role)
        restless = room.make_player("Restless")
        for table in self.tables[:2]:
            self._add(table, restless, restless=True)

    def _add(self, table, account, kind=Client, **options):
        home = self.room.servers[len(self.clients) % len(self.room.servers)]
        self.clients.append(
            kind(self, table, account, home, self.random.getrandbits(32), **options)
        )
        self.clients[-1].start()

    def close(self):
        self.closed = True
        for client in self.clients:
            client.join(15)

    @contextmanager
    def at_play(self):
        """Keep playing during the block and for one more round, then check everything."""
        self.episode += 1  # a new episode sends each client back to its home server
        self.wait(lambda: all(c.server is c.home for c in self.clients), "everyone to connect")
        for client in self.clients:
            client.told_of_outage = client.idle = False
        self.playing = True
        yield
        self.play_a_round()
        self.playing = False
        self.check()

    def play_a_round(self):
        rounds = {client: client.view["round"] for client in self.clients}
        self.wait(lambda: all(c.view["round"] > rounds[c] for c in rounds), "another round")

    def wait(self, condition, what):
        def holds():
            assert not self.checker.problems, "\n".join(self.checker.problems[:10])
            assert all(client.is_alive() for client in self.clients)
            return condition()

        return wait_until(holds, what, TIMEOUT_SECONDS)

    def check(self):
        tables = self.wait(self._at_rest, "every round to end, and everyone to see the same")
        self.checker.check(self.room, self.tables)
        problems = self.checker.problems + self.room.call(audit_differences)
        for slug, (_, view, _, rounds) in tables.items():
            if rounds != view["round"] - 1:
                problems.append(f"{slug} is at round {view['round']}, with {rounds} on record.")
        assert not problems, "\n".join(problems[:10])
        for server in self.room.servers:
            assert "Traceback" not in server.output, server.output
        self.checker.count("checks")

    def _at_rest(self):
        if not all(client.idle and not client.paused for client in self.clients):
            return None
        tables = self.room.call(stored_tables, self.tables)
        for client in self.clients:
            version, view, backers, _ = tables[client.table]
            if (client.version, client.view) != (version, view) or client.pending:
                return None
            rows = {row["player"]: row for row in backers}
            assert client.backers == rows, f"A client has the backers {client.backers}, not {rows}."
            if any(seat["bet"] for seat in view["seats"]):
                return None
        return tables
