"""Faults to cause while a crowd plays. Each function undoes its fault before it returns."""

import os
import resource
import signal
import time
from contextlib import contextmanager

from redis import Redis

from tables.live.store.db_errors import drop_connections
from tests.support.remote.players import audit_differences
from tests.support.remote.states import shorten_countdown


def kill(crowd, server):
    """Kill and restart a server, usually a few milliseconds after a command is sent to it."""
    time.sleep(crowd.random.uniform(0, 0.4))
    if crowd.random.random() < 0.7:
        crowd.sent_to[server].clear()
        crowd.sent_to[server].wait(2)
        time.sleep(crowd.random.uniform(0, 0.012))
    server.kill()
    server.launch()
    crowd.checker.count("kills")


def kill_one(crowd):
    server = crowd.random.choice(crowd.room.servers)
    kill(crowd, server)
    crowd.wait(server.is_open, "the restart")


def kill_all(crowd):
    """Kill each server in turn, so that the last dies just after players have moved to it."""
    for server in crowd.random.sample(crowd.room.servers, len(crowd.room.servers)):
        kill(crowd, server)
    for server in crowd.room.servers:
        crowd.wait(server.is_open, "the restart")


@contextmanager
def frozen(pid):
    os.kill(pid, signal.SIGSTOP)
    try:
        yield
    finally:
        os.kill(pid, signal.SIGCONT)


def freeze_one(crowd):
    """Freeze a server for longer than PostgreSQL lets an idle transaction keep its locks."""
    server = crowd.random.choice(crowd.room.servers)
    crowd.sent_to[server].clear()
    crowd.sent_to[server].wait(2)
    time.sleep(crowd.random.uniform(0, 0.005))
    with frozen(server.process.pid):
        time.sleep(11)
    crowd.checker.count("freezes")


def lose_redis(crowd, redis):
    redis.stop()
    try:
        newcomer = crowd.room.connect(crowd.tables[0], server=-1)
        crowd.play_a_round()
        newcomer.catch_up(crowd.clients[0])
        newcomer.close()
    finally:
        redis.start()
    crowd.checker.count("Redis outages")


def subscribers(redis):
    """How many processes subscribe to each table's channel."""
    with Redis.from_url(redis.url) as client:
        return [count for _, count in client.pubsub_numsub(*client.pubsub_channels("*table.*"))]


def lose_postgres(crowd, postgres):
    time.sleep(crowd.random.uniform(0, 0.4))
    postgres.stop()
    try:
        crowd.wait(
            lambda: all(client.told_of_outage for client in crowd.clients), "everyone to be told"
        )
    finally:
        postgres.start()
    crowd.room.call(drop_connections)
    crowd.checker.count("PostgreSQL crashes")


@contextmanager
def disk_full(pid, size=0):
    """The system refuses this process any write that is `size` bytes or more into a file."""
    before = resource.prlimit(pid, resource.RLIMIT_FSIZE)
    resource.prlimit(pid, resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.prlimit(pid, resource.RLIMIT_FSIZE, before)


def fill_disk(crowd):
    with disk_full(crowd.room.server.process.pid, crowd.random.randint(40_000, 80_000)):
        crowd.wait(
            lambda: all(client.told_of_outage for client in crowd.clients), "everyone to be told"
        )
    crowd.checker.count("full disks")


def disrupt_network(crowd):
    """Drop, repeat and delay commands, and cut connections, until each has happened ten times."""
    counts = crowd.checker.counts
    kinds = [f"commands {fault}" for fault in ("dropped", "repeated", "delayed", "cut off")]
    enough = {kind: counts[kind] + 10 for kind in kinds}
    usual, crowd.network_fault_rate = crowd.network_fault_rate, 0.5
    crowd.wait(lambda: all(counts[kind] >= enough[kind] for kind in kinds), "network faults")
    crowd.network_fault_rate = usual


def race_deadlines(crowd):
    """Make countdowns end while commands are on their way, until three commands are too late."""
    counts = crowd.checker.counts
    enough = counts["answers of stale"] + 3
    usual, crowd.max_think_seconds = crowd.max_think_seconds, 0.4

    def hurry():
        for table in crowd.tables:
            crowd.room.call(shorten_countdown, table, milliseconds=crowd.random.randint(0, 100))
        # The audit must also add up while there are stakes on the tables and writes going on.
        assert crowd.room.call(audit_differences) == []
        return counts["answers of stale"] >= enough

    crowd.wait(hurry, "a command to lose to its deadline")
    crowd.max_think_seconds = usual
