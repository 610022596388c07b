"""Bots, at real tables."""

import pytest

from tables.models import LedgerEntry, Round
from tests.support.remote.states import live_field
from tests.support.services import wait_until


def paid_by_the_house(slug, player):
    return LedgerEntry.objects.get(player=player, table__slug=slug, source="house").amount


def count_rounds(slug):
    return Round.objects.filter(table__slug=slug).count()


def bots(view):
    return [seat for seat in view["seats"] if seat["bot"]]


def with_bots(room, count, **fields):
    table = room.make_table(bots=count, **fields)
    watcher = room.connect(table)
    watcher.until(lambda view: len(bots(view)) == count)
    return table, watcher


def test_bots_play_the_coachs_strategy_once_a_person_has_bet(any_room):
    table, _ = with_bots(any_room, 2, pace="instant")
    ann = any_room.seat(table, server=-1)
    any_room.stack_shoe(table, "KS 6H 8S 6C QS 5H 8D KD  9H  KH 9D  KC")
    ann.bet()
    ann.act("stand")
    _, doubler, splitter = ann.until(lambda view: view["last"], timeout=60)["last"]["seats"]

    assert (doubler["bot"], doubler["hands"][0]["stake"], doubler["net"]) == (True, 10_00, 10_00)
    assert [hand["cards"] for hand in splitter["hands"]] == [["8S", "KH"], ["8D", "9D"]]
    assert {event["by"] for event in ann.events("acted")} == {"player"}
    assert len(ann.events("bet_changed")) == 3  # once each, even with two processes
    assert any_room.call(paid_by_the_house, table, doubler["player"]) == 10_00


def test_bots_leave_a_table_with_no_people_alone(room):
    table, watcher = with_bots(room, 2)
    watcher.close()
    wait_until(lambda: room.call(live_field, table, "due_at") is None, "the table to need no clock")
    assert room.call(count_rounds, table) == 0


def test_a_bot_makes_way_for_a_person_and_comes_back_when_they_leave(room):
    table, watcher = with_bots(room, 1, seat_count=2)
    room.seat(table, "Ann")
    bo = room.seat(table, "Bo")
    assert bots(bo.view) == []
    bo.do("leave")
    assert len(bo.until(bots)["seats"]) == 2
    room.edit_table(table, bots=0)
    watcher.catch_up(bo)
    assert len(watcher.until(lambda view: not bots(view))["seats"]) == 1


@pytest.mark.slow
def test_bots_finish_their_hands_after_a_restart(make_room):
    room = make_room()
    table, _ = with_bots(room, 1)
    ann = room.seat(table)
    room.stack_shoe(table, "KS 2H 9C QS 3H 9D  4H KH")
    ann.bet()
    ann.act("stand")
    room.server.kill()
    room.server.start()
    ann.reconnect()
    bot = ann.until(lambda view: view["last"])["last"]["seats"][1]
    assert bot["hands"][0]["cards"] == ["2H", "3H", "4H", "KH"]
