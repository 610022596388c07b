"""`soft17 erase`, while the room runs."""

import subprocess

from tests.support.remote.everything import rows_holding
from tests.support.room import SOFT17


def test_a_seated_player_is_erased_while_the_table_plays_on(any_room):
    room = any_room
    table = room.make_table()
    her = room.connect(
        table, room.make_player("Quorra", username="quorra@example.org", is_guest=False)
    )
    her.do("sit")
    bo = room.seat(table, "Bo", server=-1)
    her.do("say", text="a plugh of mine")
    her.bet(10)
    bo.do("say", text="hello quorra")
    asked = subprocess.run(
        [SOFT17, "erase", str(her.player)], env=room.env, input="\n", capture_output=True, text=True
    )
    assert "Quorra (username quorra@example.org)?" in asked.stdout
    assert (asked.returncode, "Nobody was erased" in asked.stderr) == (1, True)

    done = room.command("erase", "--yes", " Quorra@Example.org")
    assert (done.stdout, done.stderr) == (f"Erased player #{her.player}.\n", "")
    assert room.call(rows_holding, "quorra|a plugh") == []
    assert bo.bet(10)
    assert room.call(rows_holding, "quorra|a plugh") == []
    assert "No player has" in room.command("erase", "quorra@example.org").stderr
