"""A crowd plays through each fault. `Crowd.at_play` then checks every promise."""

import json
from contextlib import closing

import pytest

from tables.models import LogEntry, Table
from tests.faults import faults
from tests.faults.crowd import Crowd
from tests.support.room import Room
from tests.support.services import Postgres, Redis

pytestmark = pytest.mark.slow


def count_tables_except(slugs):
    return Table.objects.exclude(slug__in=slugs).count()


def delete_receipts():
    LogEntry.objects.update(receipt=None)


def acknowledged_chat(client):
    commands = list(client.commands.values())  # a copy, because the client's thread adds to them
    return next((c for c in commands if c.message["type"] == "say" and c.acks), None)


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
    starters = crowd.room.call(count_tables_except, crowd.tables)
    assert starters == 3


def test_nothing_is_lost_when_processes_are_killed(crowd):
    for fault in (faults.kill_one, faults.kill_all):
        with crowd.at_play():
            fault(crowd)
    assert crowd.checker.counts["bets behind paid"] > 0
    assert crowd.checker.counts["extra spots paid"] > 0


def test_commands_that_are_dropped_repeated_or_delayed_act_once(crowd):
    with crowd.at_play():
        faults.disrupt_network(crowd)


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
        client = crowd.clients[0]
        with crowd.at_play():
            faults.kill_one(crowd)
        with crowd.at_play():
            faults.fill_disk(crowd)
            # A client chats only now and then, and either fault may have lost all its lines so far.
            said = crowd.wait(lambda: acknowledged_chat(client), "a chat line to be acknowledged")

        # The same checks, with the receipts gone: a repeated command now acts twice.
        crowd.room.call(delete_receipts)
        client.socket.send(json.dumps(said.message))
        crowd.wait(lambda: len(said.acks) > 1, "a second ack")
        with pytest.raises(AssertionError, match="more often than it was asked for"):
            crowd.check()
