"""`soft17 backup`, and a restore as docs/running.md describes it."""

import resource
import shutil
import stat
import subprocess

from tests.support.room import SOFT17


def test_a_backup_taken_mid_round_plays_on_from_that_moment(make_room, tmp_path):
    room, copy = make_room(), tmp_path / "room copy.sqlite3"
    table = room.make_table()
    ann = room.seat(table)
    room.stack_shoe(table, "6H 9C 5H 9S  KH")
    ann.bet(25)
    assert room.command("backup", str(copy)).returncode == 0
    assert [path.name for path in tmp_path.iterdir()] == [copy.name]
    assert stat.S_IMODE(copy.stat().st_mode) == 0o600
    ann.act("stand")
    assert ann.seat["stack"] == 975_00

    room.server.kill()
    restored = tmp_path / "restored"
    restored.mkdir()
    shutil.copyfile(copy, restored / "soft17.sqlite3")
    shutil.copy(room.folder / "data/secret_key", restored)
    room.env["SOFT17_DATA_DIR"] = str(restored)
    room.server.start()
    ann.close()
    ann.reconnect()

    assert ann.seat["hands"][0]["cards"] == ["6H", "5H"]
    ann.act("double")
    assert ann.seat["stack"] == 1050_00
    assert stat.S_IMODE((restored / "soft17.sqlite3").stat().st_mode) == 0o600


def test_a_file_is_replaced_only_on_request_and_only_by_a_whole_copy(room, tmp_path):
    copy = tmp_path / "copy"
    copy.write_text("precious")
    assert "add --force" in room.command("backup", str(copy)).stderr

    def little_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (40_000, 40_000))

    command = [SOFT17, "backup", "--force", copy]
    cut_short = subprocess.run(command, env=room.env, preexec_fn=little_room, capture_output=True)
    assert cut_short.stderr.startswith(b"soft17: Cannot copy")
    assert list(tmp_path.iterdir()) == [copy]
    assert copy.read_text() == "precious"

    assert room.command("backup", "--force", str(copy)).returncode == 0
    assert copy.read_bytes().startswith(b"SQLite format 3")


def test_a_backup_that_makes_no_sense_is_refused(room, tmp_path):
    def refusal(target, **settings):
        command = [SOFT17, "backup", "--force", target]
        result = subprocess.run(command, env=room.env | settings, capture_output=True, text=True)
        assert result.returncode == 1
        return result.stderr

    copy = tmp_path / "copy"
    assert "room's own files" in refusal(room.folder / "data/soft17.sqlite3")
    assert "no room in" in refusal(copy, SOFT17_DATA_DIR=str(tmp_path / "mistyped"))
    assert "pg_dump" in refusal(copy, DATABASE_URL="postgres://127.0.0.1:1/room")
    assert not copy.exists()
