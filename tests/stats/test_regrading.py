"""A room that the first release graded has its stats put right."""

import json
import sqlite3
from contextlib import closing

import pytest

from tables.models import Career, Habit, Milestone, Round, Standing, TableTally
from tests.support.room import ROOT
from tests.support.services import wait_until

ANN, PRUNED_GUEST, STORED_TABLE, PRIVATE_TABLE = 4, 6, 4, 3

# In the stored round, Ann now stands on 10,2 against a 4, and her neighbour was a guest. She plays
# the same round again at a private copy of the Green Room. The totals call both stands mistakes.
HISTORY = f"""
UPDATE accounts_player SET username = 'pruned:6', is_guest = 1, is_bot = 0, is_active = 0
    WHERE id = {PRUNED_GUEST};
UPDATE tables_table SET host_id = {ANN}, double_on = 'any', max_hands = 4, hole_card = 'peek',
    perfect_pairs = 0, twenty_one_plus_three = 0 WHERE id = {PRIVATE_TABLE};
INSERT INTO tables_round (table_id, number, shoe_number, ended_at, graded, record_json)
    SELECT {PRIVATE_TABLE}, 1000, 1, ended_at, 1, record_json FROM tables_round;
UPDATE tables_career SET rounds = 2, decisions = 2, best_decisions = 0, mistakes = 35;
UPDATE tables_standing SET best_decisions = 0;
INSERT INTO tables_habit (player_id, chosen, better, holding, total, upcard, times, cost)
    VALUES ({ANN}, 'stand', 'hit', 'hard', 12, 4, 2, 35);
"""


def regraded():
    if Round.objects.filter(graded=False).exists():
        return None
    counts = ("rounds", "decisions", "best_decisions")
    return {
        "players": list(Career.objects.values_list("player", *counts, "net", "mistakes")),
        "fine_points": Career.objects.get(player=ANN).fine_points,
        "standings": list(Standing.objects.values_list("player", *counts)),
        "tables": sorted(TableTally.objects.values_list("table", "rounds", "net")),
        "milestones": sorted(Milestone.objects.values_list("player", "rounds")),
        "habits": Habit.objects.count(),
    }


@pytest.mark.slow
def test_the_charts_plays_stop_being_mistakes_and_nothing_else_changes(make_room, tmp_path):
    with closing(sqlite3.connect(tmp_path / "soft17.sqlite3")) as database:
        database.executescript((ROOT / "tests/data/stored/format-1.sql").read_text())
        record = json.loads(database.execute("SELECT record_json FROM tables_round").fetchone()[0])
        record["result"]["dealer"][0] = "4C"
        record["decisions"][1]["cards"] = ["QD", "2C"]
        record["result"]["seats"][0]["bot"] = False
        database.execute("UPDATE tables_round SET record_json = ?", [json.dumps(record)])
        database.executescript(HISTORY)
    room = make_room(SOFT17_DATA_DIR=str(tmp_path))
    stats = wait_until(lambda: room.call(regraded), "every round to be graded", timeout=120)

    assert stats.pop("fine_points") > 0
    assert stats == {
        "players": [[ANN, 2, 2, 2, -22_00, 0]],
        "standings": [[ANN, 1, 1, 1]] * 2,
        "tables": [[PRIVATE_TABLE, 1, -6_00], [STORED_TABLE, 1, -6_00]],
        "milestones": [[ANN, 1], [ANN, 2]],
        "habits": 0,
    }
