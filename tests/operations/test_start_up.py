"""`soft17 serve` and manage.py, as an operator meets them."""

import os
import re
import signal
import socket
import stat
import subprocess
import sys

import httpx
import psutil
import pytest
from django.db.migrations.recorder import MigrationRecorder
from websockets.exceptions import ConnectionClosed

from casino.cli import CommandError
from casino.cli.first_run import agree_on_key
from tables.models import Table
from tests.support.migrated import copy_migrated_database
from tests.support.room import ROOT, SOFT17, run_soft17
from tests.support.services import free_port, listening, wait_until
from tests.support.sockets import Socket


def dealer_rules():
    return list(Table.objects.values_list("dealer_rule", "hole_card"))


def record_migration(name):
    MigrationRecorder.Migration.objects.create(app="tables", name=name)


def start_up_error(env, *words):
    """The one line that `serve` prints when it refuses to start."""
    result = run_soft17("serve", "--port", "0", *words, env=env)
    assert (result.returncode, result.stdout) == (1, ""), result.stderr
    (line,) = result.stderr.splitlines()
    return line


def stop_with(server, number):
    server.process.send_signal(number)
    assert server.process.wait(timeout=30) == 0


@pytest.fixture
def env(tmp_path):
    return {**os.environ, "SOFT17_DATA_DIR": str(tmp_path / "data")}


@pytest.mark.slow
def test_a_room_is_made_once_and_opens_only_with_its_own_key_and_release(make_room):
    # A shell starts a background job with Ctrl-C ignored, and the room would inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    room = make_room(first_start=True)
    server, data = room.server, room.folder / "data"
    key = (data / "secret_key").read_text()
    assert room.call(dealer_rules) == [["S17", "peek"], ["H17", "peek"], ["S17", "none"]]
    sockets = psutil.Process(server.process.pid).net_connections()
    assert {found.laddr.ip for found in sockets if found.status == "LISTEN"} == {"127.0.0.1"}
    assert f"Soft 17 is open at {room.url}/\n" in server.output
    assert (
        httpx.get(re.search(r"one-time link: (\S+)", server.output)[1], timeout=30).status_code
        == 200
    )
    assert httpx.get(f"{room.url}/healthz", timeout=30).text == "ok\n"
    assert {path.name for path in data.iterdir()} >= {"soft17.sqlite3", "soft17.sqlite3-wal"}
    for path in [data, *data.rglob("*")]:
        assert stat.S_IMODE(path.stat().st_mode) & 0o077 == 0, path

    ann = room.seat("green-room")
    with socket.create_connection(("127.0.0.1", server.port)) as unfinished:
        unfinished.sendall(b"GET / HTTP/1.1\r\n")
        stop_with(server, signal.SIGINT)
    with pytest.raises(ConnectionClosed):
        ann.until(lambda _: False)

    assert "not the secret key" in start_up_error({**room.env, "SOFT17_SECRET_KEY": "another"})
    room.make_player("Admin", is_guest=False, is_superuser=True)
    server.start()
    ann.reconnect()
    assert ann.seat["name"] == "Ann"
    assert len(room.call(dealer_rules)) == 3
    assert (data / "secret_key").read_text() == key
    stop_with(server, signal.SIGTERM)
    assert server.output.count("one-time link") == 1
    assert not re.search("Traceback|ERROR|Warning", server.output), server.output

    room.call(record_migration, "9999_jokers")
    assert "from a newer release (it has migration tables.9999_jokers)" in start_up_error(room.env)


def test_a_new_key_is_accepted_when_asked_for(db, settings):
    agree_on_key(new_key=False)
    settings.SECRET_KEY = "another"
    with pytest.raises(CommandError, match="--new-key"):
        agree_on_key(new_key=False)
    agree_on_key(new_key=True)
    agree_on_key(new_key=False)


def test_on_a_network_both_addresses_are_printed(env, tmp_path):
    copy_migrated_database(tmp_path / "data")
    port = free_port()
    command = [SOFT17, "serve", "--host", "0.0.0.0", "--port", str(port)]
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True) as server:
        try:
            shared, local = server.stdout.readline(), server.stdout.readline()
        finally:
            server.kill()
    host = re.fullmatch(rf"Soft 17 is open at http://(\S+):{port}/\n", shared)[1]
    own = {found.address for addresses in psutil.net_if_addrs().values() for found in addresses}
    assert host in {*own, socket.gethostname()} - {"127.0.0.1"}
    assert local == f"On this computer: http://127.0.0.1:{port}/\n"


@pytest.mark.slow
def test_a_second_process_on_one_folder_is_refused_until_the_first_is_gone(make_room):
    room = make_room()
    assert f"Another process is serving the room in {room.folder}/data" in start_up_error(room.env)
    room.server.kill()
    room.server.start()
    room.seat("green-room")


@pytest.mark.slow
def test_in_a_container_the_port_is_given_and_its_own_address_is_not_offered(env, tmp_path):
    copy_migrated_database(tmp_path / "data")
    port = free_port()
    env |= {"PORT": str(port), "SOFT17_IN_CONTAINER": "1"}
    command = [SOFT17, "serve", "--host", "0.0.0.0"]
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout.readline() == f"Soft 17 is open at http://127.0.0.1:{port}/\n"
        finally:
            server.kill()
    refused = subprocess.run(command, env=env | {"PORT": "http"}, capture_output=True, text=True)
    assert refused.stderr == "soft17: PORT must be a number such as 8000, not 'http'.\n"


def test_a_port_in_use_is_named(env):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        env["PORT"] = "0"  # the flag comes first
        assert f"Port {port} is in use" in start_up_error(env, "--port", str(port))


@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [
        ("SOFT17_DATA_DIR", __file__, "it is a file"),
        ("SOFT17_DATA_DIR", f"{__file__}/data", "Not a directory"),
        ("DATABASE_URL", "mysql://ann:hunter22@127.0.0.1/room", "postgres://"),
        ("DATABASE_URL", "postgres://ann:hunter22#@127.0.0.1/room", "percent-encode"),
        ("DATABASE_URL", "postgres://ann:hunter22@127.0.0.1", "name a database"),
        ("REDIS_URL", "127.0.0.1:6379", "redis://"),
        ("SOFT17_PUBLIC_URL", "cards.example.org", "https://"),
        ("SOFT17_PUBLIC_URL", "https://example.org/cards", "no path"),
        ("SOFT17_DEBUG", "maybe", "1 or 0"),
    ],
)
def test_a_bad_setting_is_named_in_one_line(env, name, value, cause):
    line = start_up_error({**env, name: value})
    assert name in line
    assert cause in line
    assert "hunter22" not in line


def test_postgresql_says_why_it_will_not_connect(env, postgres):
    url = f"postgres://soft17:hunter22@127.0.0.1:{postgres.port}/absent"
    line = start_up_error({**env, "DATABASE_URL": url})
    assert 'database "absent" does not exist' in line
    assert "hunter22" not in line


def test_debug_pages_are_never_offered_to_others(env):
    public = {"SOFT17_DEBUG": "1", "SOFT17_PUBLIC_URL": "https://cards.example.org"}
    assert "SOFT17_DEBUG" in start_up_error({**env, **public})


@pytest.mark.slow
def test_manage_py_works_as_in_any_django_project(env, tmp_path):
    env |= {"SOFT17_DEBUG": "1", "DJANGO_SETTINGS_MODULE": "casino.settings"}
    env["DJANGO_SUPERUSER_PASSWORD"] = "a long password"
    manage = [sys.executable, ROOT / "manage.py"]
    for words in (
        ["migrate"],
        ["createsuperuser", "--no-input", "--username", "boss", "--email", "boss@example.org"],
        ["shell", "-c", "Table.objects.create(name='Dev', slug='dev'); Player.objects.get()"],
    ):
        subprocess.run([*manage, *words], env=env, check=True, capture_output=True)
    port = free_port()
    with subprocess.Popen([*manage, "runserver", "--noreload", str(port)], env=env) as server:
        try:
            wait_until(lambda: listening(port), "runserver", timeout=120)
            url = f"http://127.0.0.1:{port}"
            assert "DEBUG = True" in httpx.get(f"{url}/nowhere/", timeout=30).text
            watcher = Socket(url, "dev")
            assert watcher.until(lambda view: view["watching"] == 1)["options"]["name"] == "Dev"
            watcher.close()
        finally:
            server.kill()
