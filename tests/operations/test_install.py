"""The wheel, installed as the manual says and run far from the checkout."""

import os
import re
import subprocess

import httpx
import pytest

from tests.support.room import ROOT
from tests.support.services import program
from tests.support.sockets import Socket


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """Starts `soft17 WORDS`."""
    uv, folder = program("uv", ROOT / ".tools/bin"), tmp_path_factory.mktemp("install")
    env = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    env |= {"UV_TOOL_DIR": str(folder / "tools"), "UV_TOOL_BIN_DIR": str(folder / "bin")}
    env["SOFT17_DATA_DIR"] = str(folder / "data")
    subprocess.run([uv, "build", "--wheel", "--out-dir", folder, ROOT], cwd=folder, check=True)
    subprocess.run([uv, "tool", "install", *folder.glob("*.whl")], cwd=folder, env=env, check=True)

    def start(*words, **settings):
        return subprocess.Popen(
            [start.program, *words],
            cwd=folder,
            env=env | settings,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )

    start.program = folder / "bin/soft17"
    return start


def test_an_installed_room_serves_pages_their_files_and_sockets(installed):
    with installed("serve", "--port", "0") as server:
        try:
            greeting = server.stdout.readline()
            assert "is open at" in greeting, greeting + server.stdout.read()
            url = greeting.split()[-1].rstrip("/")
            with httpx.Client(base_url=url, timeout=60) as browser:
                for path in ("/", "/tables/green-room/", "/admin/login/"):
                    page = browser.get(path).raise_for_status()
                    files = set(re.findall(r'"(/static/[^"#]+)', page.text))
                    assert files
                    for file in files:
                        assert browser.get(file).raise_for_status().content
            watcher = Socket(url, "green-room")
            assert watcher.view["phase"] == "betting"
            watcher.close()
        finally:
            server.kill()


def test_history_needs_no_time_zone_files_from_the_system(installed, make_room):
    room = make_room(program=(installed.program,), PYTHONTZPATH="")  # as on Windows
    ann = room.seat(room.make_table())
    room.stack_shoe(ann.slug, "10S 9H 10D 8C")
    ann.bet(10)
    ann.act("stand")
    page = httpx.get(f"{room.url}/history/", cookies=ann.account["cookies"], timeout=30)
    assert "<time" in page.raise_for_status().text


def test_output_is_utf_8_whatever_the_code_page(installed, tmp_path):
    rounds = tmp_path / "rounds.json"
    rounds.write_text('{"seats": [{"bet": 10}], "cards": "Ж♠"}', encoding="utf-8")
    ascii_locale = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    with installed("replay", rounds, **ascii_locale) as replay:
        output = replay.stdout.read()
    assert "Ж" in output
    assert "Traceback" not in output


def test_postgresql_without_its_extra_says_what_to_install(installed):
    with installed("serve", "--port", "0", DATABASE_URL="postgres://127.0.0.1:1/room") as server:
        (line,) = server.stdout.readlines()
    assert server.returncode == 1
    assert "postgres extra" in line
