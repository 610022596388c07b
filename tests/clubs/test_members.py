"""Starting a club, its link, its members and "That's me"."""

from datetime import timedelta

import pytest
from django.utils import timezone

from tables.accounts.emblems import emblems_of
from tables.accounts.models import Player
from tables.clubs import claims, founding, members
from tables.clubs.results import Finish, record_night
from tables.models import Club, NightResult, RoomSettings
from tests.support.clubs import add_night, begin_night, club_at, make_club
from tests.support.people import Visitor, admin, guest, member

pytestmark = pytest.mark.django_db


def present(fridays):
    return dict(
        Club.objects.get(pk=fridays.pk).present_members.values_list("player", "is_organiser")
    )


def test_a_stranger_starts_a_club_and_another_joins_with_a_name_however_often_they_press():
    ann, bo = Visitor(), Visitor()
    path = ann.post("/clubs/new/", {"name": " <b>Fridays ", "your_name": "Ann"}).url
    assert "&lt;b&gt;Fridays" in bo.get(path).text
    assert bo.get(f"{path}standings.json").status_code == 403
    for _ in range(2):
        assert bo.post(f"{path}join/", {"name": "Bo"}).url == path
    assert bo.get(f"{path}standings.json").json() == {"season": 1, "standings": []}
    assert club_at(path).members.count() == 2
    assert [path in each.get("/").text for each in (ann, bo, guest())] == [True, True, False]
    assert ["Make an account" in each.get(path).text for each in (ann, bo)] == [True, False]


@pytest.mark.parametrize(("name", "reason"), [("\u200b", "others can read"), ("x" * 41, "most 40")])
def test_a_bad_name_is_refused_with_its_reason(fridays, name, reason):
    for path in ("/clubs/new/", f"{fridays.path}rename/"):
        answer = fridays.ann.post(path, {"name": name})
        assert (answer.status_code, reason in answer.text) == (400, True)
    assert [club.name for club in Club.objects.all()] == ["Fridays"]


def test_admins_say_who_may_start_a_club_and_how_many():
    def may_start(visitor):
        return visitor.post("/clubs/new/", {"name": "Fridays"}).status_code == 302

    visitors = guest(), member("bo"), admin()
    for founders, expected in (
        ("admins", [0, 0, 1]),
        ("registered", [0, 1, 1]),
        ("anyone", [1, 0, 1]),
    ):
        settings = {"club_founders": founders, "clubs_per_player": 1}
        RoomSettings.objects.update_or_create(pk=1, defaults=settings)
        assert list(map(may_start, visitors)) == expected


def test_the_room_takes_only_so_many_new_clubs_a_day(fridays, monkeypatch):
    monkeypatch.setattr(founding, "CLUBS_PER_DAY", 1)
    assert "Try again tomorrow" in fridays.bo.post("/clubs/new/", {"name": "Mondays"}).text
    Club.objects.update(created_at=timezone.now() - timedelta(hours=25))
    assert fridays.bo.post("/clubs/new/", {"name": "Mondays"}).status_code == 302


def test_the_link_passes_the_door_until_it_is_replaced_and_then_leads_only_members_on(fridays):
    RoomSettings.objects.update_or_create(pk=1, defaults={"passcode": "sesame"})
    di = Visitor()
    assert di.get(f"{fridays.path.upper()}).", follow=True).redirect_chain[-1][0] == fridays.path
    assert "Organise" not in fridays.post(di, "join", name="Di")
    new, again = (fridays.ann.post(f"{fridays.path}link/").url for _ in range(2))
    assert new == again != fridays.path
    assert Visitor().get(fridays.path).url.startswith("/door/")
    assert Visitor().get(new).status_code == 200
    assert di.get(fridays.path).url == new
    outsider = Visitor()
    outsider.get(new)
    assert outsider.post(f"{fridays.path}join/", {"name": "Ed"}).status_code == 404


def test_a_removal_sticks_and_changes_nobody_elses_points_until_they_are_let_back(fridays):
    ann, bo, cy = fridays.ann, fridays.bo, fridays.cy
    add_night(fridays.path, bo.id, ann.id, cy.id)
    fridays.post(ann, "remove", player=bo.id)
    for action in ("join", "leave", "claim"):
        assert "has removed you" in fridays.post(bo, action, player=cy.id)
    assert "no longer in the club" in fridays.post(Visitor(), "claim", player=bo.id)
    add_night(fridays.path, bo.id, ann.id, cy.id)
    assert fridays.points() == {ann.id: 4, cy.id: 2}
    fridays.post(ann, "let-back", player=bo.id)
    assert fridays.points() == {bo.id: 6, ann.id: 4, cy.id: 2}


def test_a_club_always_has_an_organiser_and_its_last_member_closes_it(fridays):
    ann, bo, cy = fridays.ann, fridays.bo, fridays.cy
    for action in ("leave", "dismiss", "remove"):
        assert "needs an organiser" in fridays.post(ann, action, player=ann.id)
    fridays.post(ann, "appoint", player=bo.id)
    fridays.post(ann, "leave")
    assert present(fridays) == {bo.id: True, cy.id: False}
    fridays.post(cy, "leave")
    fridays.post(bo, "leave")
    assert "has been closed" in ann.get(fridays.path).text


def test_thats_me_moves_the_membership_and_its_results_only_once_it_is_confirmed(fridays):
    ann, bo, cy = fridays.ann, fridays.bo, fridays.cy
    add_night(fridays.path, bo.id, ann.id, cy.id)
    fridays.post(ann, "end-season", season=1)
    add_night(fridays.path, bo.id, ann.id, cy.id)
    phone, impostor = fridays.claim(bo), fridays.claim(bo)
    add_night(fridays.path, ann.id, phone.id, cy.id)
    assert fridays.points() == {ann.id: 5, bo.id: 3, phone.id: 2, cy.id: 2}
    assert ann.get(fridays.path).text.count("on another phone?</h2>") == 2

    for _ in range(2):
        page = fridays.post(ann, "claim/answer", player=phone.id, claimed=bo.id)
        assert "flash--error" not in page
    assert "no longer waiting" in fridays.post(
        ann, "claim/answer", player=impostor.id, claimed=bo.id
    )
    assert fridays.points() == {ann.id: 5, phone.id: 5, cy.id: 2}
    assert fridays.points("?season=1") == {phone.id: 3, ann.id: 2, cy.id: 1}
    assert (phone.player.name, bo.player.pk) == ("Bo", bo.id)
    fridays.post(bo, "join")
    assert bo.id in present(fridays).keys() - fridays.points().keys()


@pytest.mark.parametrize("is_her_own_answer", [True, False])
def test_thats_me_moves_an_organisers_role_only_if_she_confirms_it(fridays, is_her_own_answer):
    ann, bo, phone = fridays.ann, fridays.bo, fridays.claim(fridays.ann)
    fridays.post(ann, "appoint", player=bo.id)
    who = ann if is_her_own_answer else bo
    assert ("an organiser too" in who.get(fridays.path).text) == is_her_own_answer
    fridays.post(who, "claim/answer", player=phone.id, claimed=ann.id)
    assert present(fridays) == {bo.id: True, fridays.cy.id: False, phone.id: is_her_own_answer}


def test_a_stranger_who_played_a_night_has_points_but_no_way_in_until_let_in(fridays):
    di, ed, flo = map(fridays.person, ("Di", "Ed", "Flo"))
    add_night(fridays.path, di.id, ed.id, flo.id)
    assert fridays.points() == {di.id: 3, ed.id: 2, flo.id: 1}
    assert fridays.path not in di.get("/").text + di.get("/clubs/").text
    assert di.get(f"{fridays.path}standings.json").status_code == 403
    assert "Played without joining" in fridays.post(fridays.ann, "let-back", player=di.id)
    fridays.post(ed, "join")
    fridays.post(fridays.ann, "remove", player=flo.id)
    assert fridays.points() == {di.id: 3, ed.id: 2}
    assert {di.id, ed.id} < present(fridays).keys()


def test_ten_members_share_no_shape_or_colour_and_keep_one_that_they_picked():
    # Ids that are 288 apart are given the same emblem.
    ids = [Player.objects.create(pk=1000 + 288 * n, username=f"p{n}").pk for n in range(11)]
    given = emblems_of(ids)[ids[0]]
    club = club_at(make_club(ids[0], ids[1:5]))
    for player in ids[5:10] * 2:
        members.join(club, player)
    shapes, colours = zip(*emblems_of(ids[:10]).values(), strict=True)
    assert len(set(shapes)) == len(set(colours)) == 10
    Player.objects.filter(pk=ids[10]).update(emblem_shape=given.shape, emblem_colour=given.colour)
    members.join(club, ids[10])
    assert set(emblems_of([ids[0], ids[10]]).values()) == {given}


def test_a_declined_claim_moves_nothing(fridays):
    ann, phone = fridays.ann, fridays.claim(fridays.ann)
    fridays.post(ann, "claim/answer", player=phone.id, **{"not": 1})
    assert "no longer waiting" in fridays.post(ann, "claim/answer", player=phone.id, claimed=ann.id)
    assert (present(fridays)[ann.id], present(fridays)[phone.id]) == (True, False)


@pytest.mark.parametrize("is_confirmed_first", [True, False])
def test_someone_who_changed_phones_during_a_night_counts_once(fridays, is_confirmed_first):
    ann, bo, cy = fridays.ann, fridays.bo, fridays.cy
    night, phone = begin_night(fridays.path), fridays.claim(bo)
    order = [Finish(each.id, place, 0) for place, each in enumerate((ann, bo, phone, cy))]
    steps = [
        lambda: record_night(night, order),
        lambda: fridays.post(ann, "claim/answer", player=phone.id, claimed=bo.id),
    ]
    for step in reversed(steps) if is_confirmed_first else steps:
        step()
    assert fridays.points() == {ann.id: 3, phone.id: 2, cy.id: 1}
    assert sorted(NightResult.objects.values_list("place", flat=True)) == [1, 2, 3]


def test_a_full_club_takes_only_a_few_claims_and_keeps_no_one_who_is_declined(fridays, monkeypatch):
    for module in (members, claims):
        monkeypatch.setattr(module, "MOST_MEMBERS", 3)
    monkeypatch.setattr(claims, "MOST_CLAIMS", 1)
    assert "club is full" in fridays.post(guest("Di"), "join")
    assert "club is full" not in fridays.post(fridays.bo, "join")
    phone = fridays.claim(fridays.bo)
    assert "Too many people" in fridays.post(Visitor(), "claim", player=fridays.cy.id)
    assert phone.id in present(fridays)
    fridays.post(phone, "claim/withdraw")
    assert len(present(fridays)) == 3
