"""On PostgreSQL, where transactions overlap, with requests spread over two processes."""

import pytest

from tables.accounts.first_admin import setup_path
from tables.models import LiveState, Table
from tests.support.migrated import migrated_postgres_url
from tests.support.pages import Pages
from tests.support.people import PASSWORD, all_at_once
from tests.support.room import Room
from tests.support.services import wait_until


def any_table_is_due(host):
    return LiveState.objects.filter(table__host=host, due_at__isnull=False).exists()


def make_every_table_look_deserted():
    LiveState.objects.update(written_at=1)


def count_open_tables():
    return Table.objects.filter(is_open=True).count()


@pytest.fixture(scope="module")
def new_room(tmp_path_factory, postgres, redis):
    folder = tmp_path_factory.mktemp("room")
    room = Room(
        folder, processes=2, DATABASE_URL=migrated_postgres_url(postgres), REDIS_URL=redis.url
    )
    yield room
    room.close()


def test_the_first_admin_link_makes_one_admin(new_room):
    link = new_room.call(setup_path)

    def set_up(number):
        fields = {"username": f"boss{number}", "password1": PASSWORD, "password2": PASSWORD}
        return Pages(new_room.servers[number % 2].url).post(link, **fields).status_code

    answers = all_at_once(*(lambda number=number: set_up(number) for number in range(4)))
    assert answers.count(302) == 1
    assert set(answers) <= {200, 302, 404}


def test_a_host_gets_only_their_share_of_tables_and_deserted_ones_close(new_room):
    host = new_room.make_player()
    tabs = [Pages(server.url, host) for server in new_room.servers * 4]
    answers = all_at_once(*(lambda tab=tab: tab.post("/tables/downtown/copy/") for tab in tabs))
    assert sorted(answer.status_code for answer in answers) == [302] * 3 + [403] * 5

    wait_until(lambda: not new_room.call(any_table_is_due, host["player"]), "the tables to open")
    new_room.call(make_every_table_look_deserted)
    new_room.server.kill()
    new_room.server.start()  # a server looks for deserted tables as it starts
    wait_until(lambda: new_room.call(count_open_tables) == 3, "only the lobby's tables to be open")
