"""Metrics and logs, from a real process on PostgreSQL."""

import logging

import httpx
import pytest
from django.db import connection
from prometheus_client.parser import text_string_to_metric_families

from casino.config.logs import DiscreetFormatter
from tables.models import Shoe
from tests.support.migrated import migrated_postgres_url
from tests.support.room import Room

TOKEN, PASSWORD, SLUG = "open-sesame", "Hunter%2F22!", "my-private-table"


def run_sql(statement):
    with connection.cursor() as cursor:
        cursor.execute(statement)


def server_seeds():
    return list(Shoe.objects.values_list("server_seed", flat=True))


@pytest.fixture(scope="module")
def monitored_room(tmp_path_factory, postgres):
    url = migrated_postgres_url(postgres).replace("soft17@", f"soft17:{PASSWORD}@")
    room = Room(tmp_path_factory.mktemp("room"), DATABASE_URL=url, SOFT17_METRICS_TOKEN=TOKEN)
    yield room
    room.close()


def test_metrics_count_what_happened_and_need_the_token(monitored_room):
    url = f"{monitored_room.url}/metrics"
    for headers in ({}, {"Authorization": "Bearer wrong"}, {"Authorization": b"Bearer \xff"}):
        assert httpx.get(url, headers=headers, timeout=30).status_code == 401
    ann = monitored_room.seat(monitored_room.make_table())
    monitored_room.connect(ann.slug)
    ann.bet(10)
    ann.ask("sit")

    text = httpx.get(url, headers={"Authorization": f"Bearer {TOKEN}"}, timeout=30).text
    figures = {
        (sample.name, *sample.labels.values()): sample.value
        for family in text_string_to_metric_families(text)
        for sample in family.samples
    }
    expected = {
        ("soft17_sockets",): 2,
        ("soft17_tables_watched",): 1,
        ("soft17_paused",): 0,
        ("soft17_commands_waiting",): 0,
        ("soft17_commands_total", "ok"): 2,
        ("soft17_commands_total", "already_seated"): 1,
    }
    assert {key: figures.get(key) for key in expected} == expected
    assert figures["soft17_batch_size_sum",] >= figures["soft17_commit_seconds_count",] >= 3
    assert figures["process_resident_memory_bytes",] > 0


def test_a_room_that_breaks_logs_why_but_no_secret(monitored_room):
    room = monitored_room
    ann = room.seat(room.make_table(slug=SLUG))
    # PostgreSQL's complaint will quote the shoe's row, with its seed.
    room.call(run_sql, "ALTER TABLE tables_shoe ADD CONSTRAINT broken CHECK (false) NOT VALID")
    assert ann.ask("bet", round=ann.view["round"], amount=1000)["type"] == "error"
    seeds = room.call(server_seeds)
    setup = room.server.output.split("one-time link: ")[1].split()[0]
    room.call(run_sql, "ALTER TABLE accounts_player RENAME TO missing")
    for url in (setup, f"{room.url}/tables/{SLUG}/"):
        page = httpx.get(url, cookies=ann.account["cookies"], timeout=30)
        assert page.status_code == 500
        assert "default-src 'self'" in page.headers["Content-Security-Policy"]

    log = room.server.output.split(setup, 1)[1]
    assert 'violates check constraint "broken"' in log
    assert "Internal Server Error: /tables/[hidden]/" in log
    assert "Internal Server Error: /account/setup/[hidden]/" in log
    assert "tables/live/store/save.py" in log
    for secret in (*seeds, setup.split("/")[-2], ann.account["session"], SLUG, "Hunter"):
        assert secret[:16] not in log


@pytest.mark.parametrize(
    ("words", "shown"),
    [
        ("no route to redis://:p@ss@cache:6379/0", "no route to redis://:[hidden]@cache:6379/0"),
        ("host=db password=short", "host=db password=[hidden]"),
        ("the key is Top-Secret-Key", "the key is [hidden]"),
        ("no session 0k3xq9z7m2v8w1n5c4b6a0s9d8f7g6h5", "no session [hidden]"),
        ("arguments ('k3xq9z7m2v8w1n5c4b6a',)", "arguments ('[hidden]',)"),
        (r"Shoe(server_seed=b'\x01\'z', decks=6)", "Shoe(server_seed=[hidden], decks=6)"),
        ('{"server_seed":"q83vEjRW+/8="}', '{"server_seed":"[hidden]"}'),
        ("cards=('10H', 'AS', '2C')", "cards=('[hidden]')"),
    ],
)
def test_an_exceptions_words_are_logged_without_their_secrets(words, shown):
    record = logging.makeLogRecord({"name": "x", "exc_info": (OSError, OSError(words), None)})
    assert DiscreetFormatter(["Top-Secret-Key", ""]).format(record).endswith(f"OSError: {shown}")
