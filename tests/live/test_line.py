"""The line at a full table, through the writer and the database."""

import pytest

from tables.accounts.models import Player
from tables.chips.audit import audit_chips
from tables.engine import Action
from tables.engine.table import commands
from tables.live.metrics import Metrics
from tables.live.models.timestamps import now_ms
from tables.live.store.batch import LINE_RETRY_MS
from tables.live.store.writer import Writer
from tables.models import LiveState, Notice, Table
from tests.support.in_process import LocalTable

pytestmark = pytest.mark.django_db(transaction=True)


def join(table, name):
    player = Player.objects.create_user(name, name=name).pk
    table.do(commands.Sit(player, wait=True))
    return player


def test_a_freed_seat_goes_to_the_first_who_can_take_it_with_the_chips_they_then_have(runtime):
    table, other = LocalTable(runtime.writer, seat_count=1), LocalTable(runtime.writer, "other")
    ann, moved, banned, winner, last = (join(table, name) for name in "ABCDE")
    assert LiveState.objects.get(pk=table.id).waiting == 4
    other.do(commands.Sit(winner))
    other.deal(winner, "AS 9C KS 9D")
    other.do(commands.Leave(winner))
    other.do(commands.Sit(moved))
    Player.objects.filter(pk=banned).update(is_active=False)

    table.writer = Writer(Metrics())  # as after a restart
    table.do(commands.Leave(ann))
    assert [(seat.player, seat.stack) for seat in table.view.seats] == [(winner, 1015_00)]
    lost = "You have lost your place in line."
    assert dict(Notice.objects.filter(kind="line").values_list("player", "text")) == {
        moved: f"{lost} You had a seat at another table when your turn came.",
        banned: f"{lost} An admin has banned you from this room.",
        winner: "Your turn in line has come, and you have a seat.",
    }

    Table.objects.get(pk=table.id).change(by=None, why="More room", seat_count=2)
    table.do(commands.Tick())
    assert [seat.player for seat in table.view.seats] == [winner, last]
    assert LiveState.objects.get(pk=table.id).waiting == 0
    assert audit_chips().differences == []


@pytest.mark.parametrize("has_a_stake_in_play", [False, True])
def test_someone_who_backs_elsewhere_while_they_wait_gets_their_seat(runtime, has_a_stake_in_play):
    table = LocalTable(runtime.writer, seat_count=1)
    other = LocalTable(runtime.writer, "other", bet_behind=True)
    ann, bea, _next_in_line = (join(table, name) for name in "ABC")
    backed = other.seat()
    other.do(commands.BetBehind(player=bea, round=1, seat=1, amount=20_00))
    if has_a_stake_in_play:
        other.deal(backed, "KS 8C QH 10D")

    table.do(commands.Leave(ann))
    assert LiveState.objects.get(pk=table.id).due_at <= now_ms() + LINE_RETRY_MS
    table.do(commands.Tick())
    if has_a_stake_in_play:
        assert table.view.seats == []
        other.do(commands.Act(backed, other.view.decision, Action.STAND))
        table.do(commands.Tick())
    stack = 1020_00 if has_a_stake_in_play else 1000_00
    assert [(seat.player, seat.stack) for seat in table.view.seats] == [(bea, stack)]
    assert (
        Notice.objects.get(kind="line").text == "Your turn in line has come, and you have a seat."
    )
    assert audit_chips().differences == []
