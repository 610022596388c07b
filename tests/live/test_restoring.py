"""After a restore or a restart, no new round comes from an old shoe, and nobody loses a chip."""

import pytest
from django.db import connection

from casino.cli.restore import retire_shoes_if_restored
from tables.chips.audit import audit_chips
from tables.engine.table import commands
from tables.engine.table.events import Shuffled
from tables.engine.table.shoe_record import first_mismatch
from tables.engine.table.state import Options, TableKind
from tables.live.store import queries, restoring
from tables.models import LiveState, Notice, Shoe, Table
from tests.support.engine import Felt
from tests.support.in_process import LocalTable


@pytest.mark.django_db(transaction=True)
def test_a_start_that_is_killed_half_way_is_finished_by_the_next(runtime, monkeypatch):
    tables = playing, betting, empty, damaged = [
        LocalTable(runtime.writer, slug) for slug in ("playing", "betting", "empty", "damaged")
    ]
    ann, bo, cy = playing.seat("Ann"), betting.seat("Bo"), betting.seat("Cy")
    while playing.view.phase == "betting":  # a natural ends the round at once
        stack = playing.view.seats[0].stack
        playing.do(commands.PlaceBet(ann, playing.view.round, 10_00))
    betting.do(commands.PlaceBet(bo, 1, 10_00))
    empty.do(commands.Tick())
    damaged.do(commands.Tick())
    LiveState.objects.filter(pk=damaged.id).update(damaged=True)
    connection.connection.execute("PRAGMA user_version = 17")  # as `soft17 backup` marks its copy

    def do_one_table_and_die(writer, restore_id):
        playing.do(commands.Restored(), restoring.receipt(restore_id, playing.id))
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr("casino.cli.restore.retire_every_shoe", do_one_table_and_die)
        with pytest.raises(KeyboardInterrupt):
            retire_shoes_if_restored()
    retire_shoes_if_restored()
    retire_shoes_if_restored()

    assert [table.view.shoe.number for table in tables] == [2, 2, 2, 1]
    retired = Shoe.objects.filter(retired_reason="restored")
    assert [first_mismatch(shoe.reveal()) for shoe in retired] == [None] * 3
    seats = [*playing.view.seats, *betting.view.seats]
    assert [seat.stack for seat in seats] == [stack, 1000_00, 1000_00]
    assert not audit_chips().differences
    told = dict(Notice.objects.values_list("player", "text"))
    assert "your stake of 10 was returned" in told[ann]
    assert "Your bet was returned" in told[bo]
    assert "restored from a backup" in told[cy]


@pytest.mark.parametrize("bettors", [(1,), (1, 2)], ids=["betting", "playing"])
def test_the_new_shoe_stays_secret_when_a_change_of_decks_was_waiting(bettors):
    felt = Felt(2, "6H 7H 9C 5H 5D 9S")
    felt.bet(*bettors)
    felt.configure(decks=2)
    old, new = felt.do(commands.Restored()).shoes
    assert (old.retired, new.retired, new.decks) == ("restored", None, 2)
    assert new.server_seed != old.server_seed


@pytest.mark.django_db(transaction=True)
def test_a_closed_table_gets_a_new_shoe_only_if_it_is_opened_again(runtime):
    closed = LocalTable(runtime.writer, is_open=False)
    closed.do(commands.Tick())
    assert restoring.retire_every_shoe(runtime.writer, restore_id=1) == 0
    runtime.writer.distrust_shoes(up_to=queries.last_shoe())
    closed.do(commands.Tick())
    assert closed.view.shoe.number == 1

    Table.objects.get().change(by=None, why="Opened", is_open=True)
    closed.do(commands.Tick())
    assert closed.view.shoe.number == 2


def test_a_restart_keeps_the_bets_but_not_their_seeds():
    felt = Felt(2)
    felt.bet(1, seed="known")
    felt.do(commands.Restarted())
    assert (felt.view.shoe.number, felt.seat(1).bet.amount) == (2, 10_00)
    (shuffled,) = (e for e in felt.bet(2, seed="fresh").events if isinstance(e, Shuffled))
    assert shuffled.player_seeds == ("fresh",)


def test_a_restart_leaves_a_learner_the_shoe_that_they_are_counting():
    felt = Felt(1, options=Options(kind=TableKind.PRACTICE, host=1))
    felt.do(commands.Restarted())
    assert felt.view.shoe.number == 1


def test_a_room_that_was_down_finishes_its_rounds_and_deals_no_more_from_its_old_shoes(make_room):
    room = make_room()
    playing, empty = room.make_table(), room.make_table()
    ann = room.seat(playing)
    room.stack_shoe(playing, "10S 9C 9D 8H")
    ann.bet()
    promised = room.connect(empty).view["shoe"]["commitment"]
    room.server.kill()
    room.server.start()

    ann.reconnect()
    assert ann.view["shoe"]["number"] == 1
    ann.act("stand")
    assert (ann.seat["stack"], ann.view["shoe"]["number"]) == (1010_00, 2)
    assert [event["reason"] for event in ann.events("shoe_retired")] == ["restarted"]
    bo = room.seat(empty)
    assert bo.view["shoe"]["commitment"] != promised
    bo.bet()
    assert [event["shoe"] for event in bo.events("shuffled")] == [2]
