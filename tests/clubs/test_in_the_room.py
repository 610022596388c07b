"""What the admin, erasing, pruning, downloads and signing in do to a club."""

import json
from datetime import timedelta

import pytest

from tables.accounts.models import Player
from tables.models import Club
from tables.players import erasing
from tables.players.pruning import prune
from tests.support.clubs import add_night, club_at
from tests.support.people import admin, member
from tests.support.remote.everything import rows_holding

pytestmark = pytest.mark.django_db(transaction=True)


def test_erasing_leaves_everyone_elses_points_and_titles_and_an_organiser(fridays, runtime):
    ann, bo, cy, zelda = fridays.ann, fridays.bo, fridays.cy, fridays.person("Zelda")
    fridays.post(zelda, "join")
    add_night(fridays.path, zelda.id, ann.id, bo.id, cy.id)
    fridays.post(ann, "end-season", season=1)
    add_night(fridays.path, ann.id, zelda.id, bo.id)
    fridays.post(ann, "appoint", player=zelda.id)
    fridays.post(zelda, "dismiss", player=ann.id)
    fridays.post(zelda, "rename", name="Zeldas Runde")
    admin().post(f"/admin/tables/club/{fridays.pk}/organiser/", {"player": bo.id})
    fridays.post(zelda, "dismiss", player=bo.id)
    data = json.loads(b"".join(zelda.get("/account/data.json").streaming_content))
    assert [each["club__name"] for each in data["clubs_joined"]] == ["Zeldas Runde"]
    assert [each["place"] for each in data["club_nights"]] == [1, 2]

    erasing.erase(runtime.writer, zelda.player)
    assert rows_holding("zelda") == []
    assert club_at(fridays.path).name == "Ann’s club"
    assert fridays.points() == {ann.id: 3, bo.id: 1}
    first = fridays.standings("?season=1")[0]
    assert (first["name"], first["place"], first["points"]) == ("Former player", 1, 4)
    assert ann.get(f"{fridays.path}organise/").status_code == 200


@pytest.mark.parametrize(
    ("typed", "erased", "afterwards"),
    [("Fridays", "ann", "Fridays"), ("Nights at Cy’s", "cy", "Ann’s club")],
)
def test_erasing_renames_a_club_only_if_its_name_holds_theirs(
    fridays, runtime, typed, erased, afterwards
):
    fridays.post(fridays.ann, "rename", name=typed)
    erasing.erase(runtime.writer, getattr(fridays, erased).player)
    assert club_at(fridays.path).name == afterwards


def test_prune_spares_members_but_not_someone_who_has_left(fridays):
    fridays.post(fridays.cy, "leave")
    assert prune(timedelta(0), timedelta(0)).guests == 1
    assert [each.pk for each in Player.objects.all() if each.is_former] == [fridays.cy.id]


@pytest.mark.parametrize("is_a_member_too", [False, True])
def test_a_guest_who_signs_in_brings_their_membership_and_results(fridays, is_a_member_too):
    ann, bo, cy, account = fridays.ann, fridays.bo, fridays.cy, member("ann").player.pk
    add_night(fridays.path, ann.id, bo.id, cy.id)
    if is_a_member_too:
        add_night(fridays.path, bo.id, cy.id, account)
    ann.sign_in("ann")
    add_night(fridays.path, ann.id, bo.id, cy.id)  # it began before they signed in
    assert fridays.points()[account] == 6 + is_a_member_too
    assert ann.id not in fridays.points()
    assert ann.get(f"{fridays.path}organise/").status_code == 200


def test_signing_in_escapes_no_removal(fridays):
    member("bo")
    fridays.post(fridays.ann, "remove", player=fridays.bo.id)
    fridays.bo.sign_in("bo")
    assert "has removed you" in fridays.post(fridays.bo, "join")


def test_an_admin_sees_closes_and_reopens_a_club(fridays):
    boss, page = admin(), f"/admin/tables/club/{fridays.pk}/"
    assert "Fridays" in boss.get("/admin/tables/club/?q=frid").text
    assert "<bdi>Cy</bdi>" in boss.get(f"{page}change/").text
    boss.post(f"{page}close/")
    assert "has been closed" in fridays.bo.get(fridays.path).text
    assert fridays.path not in fridays.bo.get("/").text
    boss.post(f"{page}reopen/")
    assert Club.objects.get(is_open=True) == club_at(fridays.path)
