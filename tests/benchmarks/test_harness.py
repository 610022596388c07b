import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from benchmarks.bench import Bench
from benchmarks.crowd import crowds_at, take_turns
from benchmarks.result import Result
from benchmarks.services import listening, program

# Not the starter tables', where bots sit down by themselves.
COMMANDS = (
    "tables_logentry JOIN tables_table t ON t.id = table_id"
    " WHERE receipt IS NOT NULL AND t.slug LIKE 'bench-%'"
)


def count(server, rows):
    database = Path(server.env["SOFT17_DATA_DIR"], "soft17.sqlite3")
    with closing(sqlite3.connect(database)) as connection:
        return connection.execute(f"SELECT count(*) FROM {rows}").fetchone()[0]


@pytest.mark.slow
def test_every_action_counted_was_saved_by_the_room_and_by_plain_channels():
    with Bench(quick=True) as bench:
        populated = bench.populate(tables=2)
        before = count(populated, COMMANDS)
        with (
            bench.plain_channels(populated) as plain,
            bench.serve(populated) as room,
            crowds_at([room, plain]) as crowds,
        ):
            results = take_turns(crowds, turns=4, seconds=0.4, per_second=50)
            for server, result in zip([room, plain], results, strict=True):
                assert result.actions == 80 == count(server, COMMANDS) - before
                assert count(server, "tables_round") >= 1
                assert result.cpu_ms > 0
    assert not listening(room.port)
    assert not listening(plain.port)
    assert not bench.folder.exists()


def test_an_unanswered_action_counts_as_a_wait_but_not_as_work_done():
    result = Result(1, cpu_seconds=0.49, waits=[0.01] * 98) + Result(1, waits=[9, 9], unanswered=2)
    assert (result.p50_ms, result.p99_ms, result.per_second) == (10, 9000, 49)
    assert result.cpu_ms == pytest.approx(5)


def test_a_missing_program_is_named_and_the_run_goes_on():
    with Bench(quick=True) as bench, bench.optional("a yardstick"):
        program("no-such-program")
    assert bench.left_out == ["a yardstick: no-such-program is not installed"]
