"""A crowd plays through each fault. `Crowd.at_play` then checks every promise."""

import json
from contextlib import closing

import pytest

from tests.faults import faults
from tests.faults.crowd import Crowd
from tests.support.room import Room
from tests.support.services import Postgres, Redis


@pytest.fixture(scope="module")
def own_postgres():
    server = Postgres()
    yield server
    server.remove()


@pytest.fixture(scope="module")
def own_redis():
    server = Redis()
    yield server
    server.stop()


@pytest.fixture(scope="module")
def crowd(tmp_path_factory, own_postgres, own_redis):
    urls = {"DATABASE_URL": own_postgres.new_database(), "REDIS_URL": own_redis.url}
    with (
        closing(Room(tmp_path_factory.mktemp("room"), processes=2, **urls)) as room,
        closing(Crowd(room, seed=17)) as crowd,
    ):
        yield crowd


def test_processes_that_start_together_on_an_empty_database_set_it_up_once(crowd):
    starters = crowd.room.run("Table.objects.exclude(slug__in=ours).count()", ours=crowd.tables)
    assert starters == 3


def test_nothing_is_lost_when_processes_are_killed(crowd):
    for fault in (faults.kill_one, faults.kill_all):
        with crowd.at_play():
            fault(crowd)


def test_commands_that_are_dropped_repeated_or_delayed_act_once(crowd):
    with crowd.at_play():
        faults.garble_lines(crowd)


def test_a_command_and_its_deadline_never_both_act(crowd):
    with crowd.at_play():
        faults.race_deadlines(crowd)


def test_play_goes_on_without_redis_and_uses_it_again_when_it_is_back(crowd, own_redis):
    with crowd.at_play():
        faults.lose_redis(crowd, own_redis)
        crowd.wait(lambda: faults.subscribers(own_redis) == [2, 2, 2], "new subscriptions")


def test_players_are_told_when_postgres_crashes_and_play_resumes(crowd, own_postgres):
    with crowd.at_play():
        faults.lose_postgres(crowd, own_postgres)


def test_nothing_is_lost_on_sqlite_to_a_kill_or_a_full_disk(make_room):
    with closing(Crowd(make_room(), seed=17)) as crowd:
        for fault in (faults.kill_one, faults.fill_disk):
            with crowd.at_play():
                fault(crowd)

        # The same checks, with the receipts gone: a repeated command now acts twice.
        client = crowd.clients[0]
        said = next(c for c in client.commands.values() if "text" in c.message and c.acks)
        crowd.room.run("LogEntry.objects.update(receipt=None)")
        client.socket.send(json.dumps(said.message))
        crowd.wait(lambda: len(said.acks) > 1, "a second ack")
        with pytest.raises(AssertionError, match="more often than it was asked for"):
            crowd.check()
