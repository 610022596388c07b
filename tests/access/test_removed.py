"""Someone whom a host has removed keeps what they played in, and sees nothing else."""

import pytest

from tables.engine import Action
from tables.engine.table import commands
from tables.engine.table.shoe_record import first_mismatch, read_record
from tables.engine.table.state import RetireReason
from tables.fairness.views import WHY_RETIRED
from tables.models import Member, Table
from tables.tournaments import changes
from tests.support.in_process import LocalTable
from tests.support.local_tournament import LocalTournament
from tests.support.people import guest, member
from tests.support.remote.shoes import bring_cut_card

pytestmark = pytest.mark.django_db(transaction=True)

PARTY = "/tables/party/"


def play_a_round(table, player):
    table.do(commands.PlaceBet(player, table.view.round, 10_00))
    while (view := table.view).dealer:
        [seat] = [seat for seat in view.seats if seat.actions]
        action = Action.STAND if Action.STAND in seat.actions else Action.DECLINE
        table.do(commands.Act(player, view.decision, action))


@pytest.fixture
def hana():
    return guest("Hana")


@pytest.fixture
def sam(runtime, hana):
    """Sam plays round 1 and is removed. Hana plays round 2 of the same shoe, then shoe 2."""
    sam, host = guest("Sam"), hana.player.pk
    table = LocalTable(runtime.writer, "party", host_id=host)
    Member.objects.create(table_id=table.id, player=sam.player)
    table.do(commands.Sit(sam.player.pk))
    play_a_round(table, sam.player.pk)
    table.do(commands.Sit(host))
    table.do(commands.Remove(sam.player.pk, by=host))
    bring_cut_card("party")
    play_a_round(table, host)
    bring_cut_card("party")
    play_a_round(table, host)
    return sam


def statuses(visitor, *paths):
    return [visitor.get(PARTY + path).status_code for path in paths]


def test_they_open_only_the_rounds_and_shoes_that_they_played_in(sam, hana):
    theirs = ("rounds/1/", "rounds/1.json", "shoes/", "shoes/1/", "shoes/1.json")
    others = ("rounds/2/", "rounds/2.json", "shoes/2/", "shoes/2.json")
    assert statuses(hana, *theirs, *others) == [200] * 9
    assert statuses(sam, *theirs, *others) == [200] * 5 + [403] * 4
    for path in ("rounds/1/", "shoes/"):
        page = sam.get(PARTY + path).text
        assert ("rounds/2/" in page, "shoes/2/" in page) == (False, False)


def test_their_shoe_still_verifies_but_other_rounds_in_it_are_only_cards(sam, hana):
    record, whole = (each.get(f"{PARTY}shoes/1.json").json() for each in (sam, hana))
    assert first_mismatch(read_record(record)) is None
    own, later = record["rounds_dealt"]
    assert own == whole["rounds_dealt"][0]
    assert (later.get("round_file"), later.get("payouts")) == (None, None)
    for path in ("shoes/1/", "shoes/1.json"):
        assert "Hana" in hana.get(PARTY + path).text
        assert "Hana" not in sam.get(PARTY + path).text


def test_signing_in_keeps_both_the_removal_and_the_rounds_played_as_a_guest(sam):
    member("samuel")
    sam.sign_in("samuel")
    assert statuses(sam, "", "rounds/1/", "shoes/1/", "rounds/2/") == [403, 200, 200, 403]


def test_a_removed_entrant_may_watch_as_any_stranger_may(runtime):
    cup, sam = LocalTournament(runtime.writer, entrants=2), guest("Sam")
    changes.join(cup.row, sam.player.pk)
    cup.start()
    changes.remove(cup.writer, cup.row, sam.player.pk, cup.host.pk)
    cup.tick()
    for page in (cup.row, Table.objects.get(pk=cup.tables[0])):
        assert sam.get(page.get_absolute_url()).status_code == 200


def test_the_list_of_shoes_has_words_for_every_way_that_one_ends():
    assert set(WHY_RETIRED) == set(RetireReason)
