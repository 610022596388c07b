"""The routes behind a host's tools, and what they mean for everyone else."""

import pytest

from tables.accounts.browsers import sessions_of
from tables.engine import Action
from tables.engine.table import commands
from tables.models import Member, Notice
from tests.support.in_process import LocalTable
from tests.support.people import Visitor, guest, lobby_table
from tests.support.remote.hosts import host_after_a_wait

pytestmark = pytest.mark.django_db

PARTY = "/tables/party/"


@pytest.fixture
def host():
    return guest("Hana")


@pytest.fixture
def party(host):
    return lobby_table("Party", host=host.player)


def friend(table, name, removed=False):
    visitor = guest(name)
    Member.objects.create(table=table, player=visitor.player, removed=removed)
    return visitor


def test_only_the_host_lists_locks_or_hands_over(host, party):
    bo, sam = friend(party, "Bo"), friend(party, "Sam", removed=True)
    for visitor in (bo, Visitor()):
        assert visitor.get(f"{PARTY}members/").status_code == 403
        assert visitor.post(f"{PARTY}lock/", {"locked": "on"}).status_code == 403
        assert visitor.post(f"{PARTY}hand-over/", {"player": bo.player.pk}).status_code == 403
    assert host.get(f"{PARTY}members/").json()["members"] == [
        {"player": bo.player.pk, "name": "Bo", "removed": False},
        {"player": sam.player.pk, "name": "Sam", "removed": True},
    ]


def test_a_lock_keeps_out_newcomers_and_outlasts_other_settings(host, party):
    bo, newcomer = friend(party, "Bo"), guest("Sam again")
    assert host.post(f"{PARTY}lock/", {"locked": "on"}).status_code == 204
    assert host.post(f"{PARTY}host/", {"bots": 1}).status_code == 204
    assert host.post(f"{PARTY}lock/", {"locked": "off"}).status_code == 400
    statuses = [each.get(PARTY).status_code for each in (host, bo, newcomer, Visitor())]
    assert statuses == [200, 200, 403, 403]
    assert "has locked this table" in newcomer.get(PARTY).text
    host.post(f"{PARTY}lock/")
    assert newcomer.get(PARTY).status_code == 200


def test_a_removed_player_is_shown_only_their_own_news(party):
    sam = friend(party, "Sam", removed=True)
    Notice.objects.create(table=party, player=sam.player, kind="unseated", text="Out.", at=1)
    for route in ("", "qr.svg", "coach/"):
        refused = sam.get(PARTY + route)
        assert (refused.status_code, "has removed you" in refused.text) == (403, True)
    visitor = sam.get(f"{PARTY}visitor/").json()
    assert (visitor["notices"], visitor["chips"]) == (["Out."], 1000_00)


def test_the_next_host_must_be_a_welcome_member(host, party):
    bo, sam = friend(party, "Bo"), friend(party, "Sam", removed=True)
    for player in (sam.player.pk, guest("Stranger").player.pk, "", "Bo", "9" * 30):
        refused = host.post(f"{PARTY}hand-over/", {"player": player})
        assert (refused.status_code, "new host must be" in refused.text) == (400, True)
    assert host.post(f"{PARTY}hand-over/", {"player": bo.player.pk}).status_code == 204
    assert [each.get(f"{PARTY}members/").status_code for each in (host, bo)] == [403, 200]


@pytest.mark.django_db(transaction=True)
def test_closing_sends_the_host_to_the_lobby_only_when_they_hold_no_hand(runtime, host):
    hana = host.player.pk
    table = LocalTable(runtime.writer, "party", host_id=hana)
    table.do(commands.Sit(hana))
    table.deal(hana, "KH 9C QH 9S")
    assert [host.post(f"{PARTY}close/").url for _ in range(2)] == [PARTY, PARTY]
    table.do(commands.Act(hana, table.view.decision, Action.STAND))
    assert host.post(f"{PARTY}close/").url == "/"


@pytest.mark.django_db(transaction=True)
def test_a_guest_who_cannot_come_back_cannot_be_made_the_host(host, party):
    bo, cy = friend(party, "Bo"), friend(party, "Cy")
    gone = [bo.player.pk, cy.player.pk]
    bo.post("/account/sign-out/")
    for session in sessions_of([cy.player.pk]):
        session.delete()
    assert [each["name"] for each in host.get(f"{PARTY}members/").json()["members"]] == ["Cy"]
    for player in gone:
        assert host.post(f"{PARTY}hand-over/", {"player": player}).status_code == 400


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("kind", ["ordinary", "friends"])
def test_a_table_passes_to_someone_who_is_playing_and_never_to_an_idler(runtime, host, kind):
    table = LocalTable(runtime.writer, "party", host=host.player, kind=kind, clocks=False)
    idler, bo = table.seat("Idler"), table.seat("Bo")
    table.do(commands.Attend("here", frozenset({idler, bo}), 0))
    assert host_after_a_wait("party", minutes=6) == host.player.pk
    table.do(commands.PlaceBet(bo, 1, 10_00))
    assert host_after_a_wait("party", minutes=6) == bo
