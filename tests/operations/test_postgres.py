"""PostgreSQL as hosts offer it: behind PgBouncer, or in the wrong encoding."""

import os
import subprocess
import tempfile
from pathlib import Path

import httpx
import psycopg
import pytest

from tables.models import Table
from tests.support.migrated import migrated_postgres_url
from tests.support.room import SOFT17
from tests.support.services import free_port, listening, program, wait_until

# With few connections handed out in turn, each transaction is likely to get another one.
PGBOUNCER = """
[databases]
* = host=127.0.0.1 port={database_port} user=soft17
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = any
pool_mode = transaction
default_pool_size = 3
server_round_robin = 1
"""


def iterate_over_tables():
    return [table.slug for table in Table.objects.order_by("pk").iterator(chunk_size=1)]


@pytest.fixture
def pgbouncer(postgres):
    """Its port."""
    binary, port = program("pgbouncer", "/usr/sbin"), free_port()
    with tempfile.NamedTemporaryFile("w", suffix=".ini") as config:
        Path(config.name).write_text(PGBOUNCER.format(database_port=postgres.port, port=port))
        Path(config.name).chmod(0o644)
        with subprocess.Popen([binary, "--quiet", config.name], user=postgres.user) as process:
            wait_until(lambda: listening(port), "PgBouncer")
            yield port
            process.kill()


def test_processes_start_together_and_play_behind_pgbouncer(make_room, postgres, redis, pgbouncer):
    direct = postgres.new_database()
    pooled = direct.replace(f":{postgres.port}/", f":{pgbouncer}/")
    room = make_room(processes=2, DATABASE_URL=pooled, REDIS_URL=redis.url)
    with psycopg.connect(direct) as database:
        assert not database.execute("SELECT 1 FROM pg_locks WHERE locktype = 'advisory'").fetchall()
    assert room.call(iterate_over_tables) == ["green-room", "downtown", "monte-carlo"]

    table = room.make_table()
    ann, watcher = room.seat(table), room.connect(table, server=1)
    room.stack_shoe(table, "10S 9H 10D 8C " * 4)
    for _ in range(4):  # often enough for psycopg to prepare statements, if it were allowed
        ann.bet(10)
        ann.act("stand")
    watcher.until(lambda view: [seat["stack"] for seat in view["seats"]] == [1040_00])
    assert room.command("audit", "chips").returncode == 0
    for server in room.servers:
        assert "Traceback" not in server.output


def test_a_room_with_a_database_and_a_key_needs_no_folder(make_room, postgres):
    nowhere = f"{__file__}/data"  # not even root can make it
    room = make_room(
        DATABASE_URL=migrated_postgres_url(postgres),
        SOFT17_SECRET_KEY="k" * 50,
        SOFT17_DATA_DIR=nowhere,
    )
    room.seat("green-room").bet(10)


@pytest.fixture
def ascii_database(postgres):
    server, _, name = postgres.new_database().rpartition("/")
    with psycopg.connect(f"{server}/postgres", autocommit=True) as connection:
        connection.execute(
            f"CREATE DATABASE {name}_ascii ENCODING 'SQL_ASCII' LOCALE 'C' TEMPLATE template0"
        )
    return f"{server}/{name}_ascii"


def test_the_wrong_encoding_stops_a_new_room_and_warns_one_in_use(
    ascii_database, make_room, tmp_path
):
    env = {**os.environ, "DATABASE_URL": ascii_database, "SOFT17_DATA_DIR": str(tmp_path)}
    command = [SOFT17, "serve", "--port", "0"]
    refused = subprocess.run(command, env=env, capture_output=True, text=True, timeout=120)
    assert refused.returncode == 1
    assert "encoding is SQL_ASCII" in refused.stderr
    assert "createdb --encoding UTF8" in refused.stderr

    subprocess.run([SOFT17, "manage", "migrate", "contenttypes"], env=env, check=True)
    room = make_room(DATABASE_URL=ascii_database)
    assert "encoding is SQL_ASCII" in room.server.output
    assert httpx.get(room.url, timeout=60).status_code == 200


def test_a_dump_is_restored_whole_or_not_at_all_and_half_a_restore_is_refused(
    make_room, postgres, tmp_path
):
    room, dump = make_room(DATABASE_URL=migrated_postgres_url(postgres)), tmp_path / "room.dump"
    old, new = room.env["DATABASE_URL"], postgres.new_database()
    table = room.make_table()
    ann = room.seat(table)
    room.stack_shoe(table, "6H 9C 5H 9S")
    ann.bet(25)
    subprocess.run([program("pg_dump"), "--format=custom", f"--file={dump}", old], check=True)
    room.make_player("Bo")
    room.server.kill()

    def pg_restore(url, *flags):
        room.env["DATABASE_URL"] = url
        command = [program("pg_restore"), "--no-owner", *flags, f"--dbname={url}", dump]
        return subprocess.run(command, capture_output=True).returncode

    assert pg_restore(old, "--single-transaction") == 1
    assert room.command("restored").returncode == 0
    assert pg_restore(old) == 1
    assert "only partly restored" in room.command("restored").stderr

    assert pg_restore(new, "--section=pre-data", "--section=data") == 0  # as if cut short
    assert "only partly restored" in room.command("serve", "--port", "0").stderr

    assert pg_restore(postgres.new_database(), "--single-transaction") == 0
    room.server.start()
    ann.reconnect()
    ann.act("stand")
    ann.until(lambda view: view["shoe"]["number"] == 2)
    assert ann.seat["stack"] == 975_00
