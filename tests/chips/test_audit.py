"""`soft17 audit chips`, on a running room with differences planted in it."""

import sqlite3
from contextlib import closing

import pytest
from django.db.models import F
from msgspec.structs import replace

from tables.engine.table.commands import Grant
from tables.models import Balance, LedgerEntry, RoundSeat, Seat
from tests.support.remote.players import audit_differences
from tests.support.remote.states import change_state, live_field, update_live_row
from tests.support.remote.tables import submit
from tests.support.room import Room
from tests.support.services import wait_until


def anyone_is_seated():
    return Seat.objects.exists()


def count_balances():
    return Balance.objects.count()


def give_a_gift(player):
    submit("felt", Grant(player, 500, "A gift"))


def change_round(change):
    change_state("felt", lambda state: replace(state, round=change(state.round)))


def add_to_stack(amount):
    change_round(lambda old: replace(old, stacks={old.spots[1].player: old.stack_at(1) + amount}))


def add_to_stake(amount):
    def add(old):
        spot = old.spots[1]
        return replace(old, spots={1: replace(spot, insurance=spot.insurance + amount)})

    change_round(add)


def add_to_balance(amount):
    Balance.objects.filter(player__name="Bo").update(amount=F("amount") + amount)


def add_to_winnings(amount):
    RoundSeat.objects.update(net=F("net") + amount)


def add_to_gift(amount):
    LedgerEntry.objects.filter(reason="A gift").update(amount=F("amount") + amount)


def add_to_seat_number(amount):
    Seat.objects.update(number=F("number") + amount)


@pytest.fixture(scope="module")
def room(tmp_path_factory):
    """Ann has won 10, has 20 at stake, and has been granted 5 that she gets after the round."""
    room = Room(tmp_path_factory.mktemp("room"))
    for starter in ("downtown", "monte-carlo"):
        room.edit_table(starter, bots=0)
    wait_until(lambda: not room.call(anyone_is_seated), "the bots to stand up")
    table = room.make_table(slug="felt")
    ann = room.seat(table, "Ann")
    room.make_player("Bo")
    room.stack_shoe(table, "10S 10H 10D 7C   8S 9C 8D 9S")
    ann.bet(10)
    ann.act("stand")
    ann.bet(20)
    room.call(give_a_gift, ann.player)
    yield room
    room.close()


def test_a_sound_room_adds_up_even_while_another_process_is_writing(room):
    with closing(sqlite3.connect(room.folder / "data" / "soft17.sqlite3")) as writing:
        writing.execute("BEGIN IMMEDIATE")
        writing.execute("UPDATE tables_balance SET amount = 1")
        audit = room.command("audit", "chips")
    assert (audit.returncode, audit.stderr) == (0, "")
    figures = [line.split()[-1] for line in audit.stdout.splitlines()[:5]]
    players = room.call(count_balances)
    assert figures == [f"{players},005", f"{players - 1},000", "995", "20", "-10"]
    assert "The chips add up" in audit.stdout


@pytest.mark.parametrize(
    ("plant", "named"),
    [
        (add_to_balance, "(Bo), the balance is 1,000.5, but the ledger says 1,000 (+0.5)"),
        (add_to_stack, "(Ann), the stack at the table is 995.5, but the ledger says 995"),
        (add_to_stake, "(Ann), the stake at the table is 20.5, but the ledger says 20"),
        (add_to_winnings, "(Ann), the rounds gave the house -10.5, but the ledger says -10"),
        (add_to_gift, ",005.5 chips were issued, but"),
        (add_to_seat_number, "(Ann) is on record in seat 51, but is not in it"),
    ],
    ids=["balance", "stack", "stake", "round", "ledger", "seat"],
)
def test_a_difference_is_named(room, plant, named):
    room.call(plant, amount=50)
    differences = room.call(audit_differences)
    room.call(plant, amount=-50)
    assert named in "\n".join(differences)
    assert room.call(audit_differences) == []


def test_a_table_that_cannot_be_read_is_named_and_the_exit_status_is_1(room):
    sound = room.call(live_field, "felt", "state")
    room.call(update_live_row, "felt", state=sound[:-1])
    audit = room.command("audit", "chips")
    room.call(update_live_row, "felt", state=sound)
    assert audit.returncode == 1
    assert "(felt) cannot be counted" in audit.stdout
