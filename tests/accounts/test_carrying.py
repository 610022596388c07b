"""A guest's one-time link to their chips."""

import re
from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.db.models import F
from django.utils import timezone

from tables.accounts.models import CarryLink
from tables.accounts.signals import session_ended
from tables.models import RoomSettings
from tests.support.people import PASSWORD, Visitor, guest, lobby_table, member

pytestmark = pytest.mark.django_db


def make_link(visitor):
    page = visitor.post("/account/carry/", follow=True).text
    assert "<svg" in page
    return re.search(r'href="http://testserver(/account/carry/[^"]+)"', page)[1]


def test_the_link_brings_a_guest_to_one_other_browser_and_a_preview_does_not_use_it_up():
    ann, phone, thief = guest("Ann"), Visitor(), Visitor()
    link = make_link(ann)
    assert "Play as <bdi>Ann</bdi>" in Visitor().get(link).text
    phone.post(link)
    assert phone.player == ann.player
    assert (thief.post(link).status_code, thief.player) == (404, None)


@pytest.mark.parametrize(
    "spoil",
    [
        make_link,
        lambda ann: ann.sign_up(),
        lambda ann: CarryLink.objects.update(made_at=F("made_at") - timedelta(minutes=10)),
    ],
    ids=["replaced", "no longer a guest", "too old"],
)
def test_a_link_stops_working(spoil):
    ann, phone = guest(), Visitor()
    link = make_link(ann)
    spoil(ann)
    assert "no longer works" in phone.post(link).text
    assert phone.player is None


def test_a_browser_that_has_a_guest_is_told_what_it_would_lose():
    assert "whose 1,000 chips will be lost" in guest("Bo").get(make_link(guest("Ann"))).text


def test_a_guest_keeps_their_table_until_their_last_browser_signs_out():
    ann, phone = guest(), Visitor()
    ended = []

    def hear(player, **_):
        ended.append(player)

    session_ended.connect(hear)
    phone.post(make_link(ann))
    player = phone.player
    assert "stay in the other browser" in ann.get("/account/sign-out/").text
    ann.post("/account/sign-out/")
    assert (ann.player, phone.player, ended) == (None, player, [])
    assert "for good" in phone.get("/account/sign-out/").text
    phone.post("/account/sign-out/")
    assert ended == [player]


@pytest.mark.parametrize(
    "become_bo",
    [
        lambda laptop: (member("bo"), laptop.sign_in("bo")),
        lambda laptop: laptop.post(make_link(guest("bo"))),
    ],
    ids=["by password", "by link"],
)
def test_signing_in_on_a_borrowed_laptop_changes_only_the_laptop(become_bo):
    phone, laptop = guest(), Visitor()
    ann = phone.player
    table = lobby_table("Party", host=ann)
    laptop.post(make_link(phone))
    assert "changes only this one" in laptop.get("/account/sign-in/").text
    become_bo(laptop)
    table.refresh_from_db()
    assert (laptop.player.name, phone.player, table.host) == ("bo", ann, ann)


def let_it_expire(gone, _):
    Session.objects.filter(pk=gone.session.session_key).update(expire_date=timezone.now())


@pytest.mark.parametrize(
    "end",
    [let_it_expire, lambda _, kept: kept.post("/account/sign-out/", {"others": ""})],
    ids=["expired", "signed out from the other"],
)
def test_a_browser_that_is_no_longer_the_guest_holds_nothing_back(end):
    old_phone, phone, account = guest(), Visitor(), member("bo").player
    table = lobby_table("Party", host=old_phone.player)
    phone.post(make_link(old_phone))
    assert "Sign out other browsers" in phone.get("/account/").text
    end(old_phone, phone)
    assert old_phone.player is None
    assert "go with you" in phone.get("/account/sign-in/").text
    phone.sign_in("bo")
    table.refresh_from_db()
    assert table.host == account


def test_creating_an_account_keeps_the_guests_other_browser_until_the_password_changes():
    phone, laptop = guest(), Visitor()
    laptop.post(make_link(phone))
    laptop.sign_up("ann")
    assert "password was changed" not in phone.get("/").text
    assert phone.player == laptop.player
    new = {"new_password1": "hard sixteen", "new_password2": "hard sixteen"}
    laptop.post("/account/password/", {"old_password": PASSWORD, **new})
    assert phone.player is None


def test_the_link_gets_through_the_door():
    ann, phone = guest(), Visitor()
    RoomSettings.objects.create(passcode="sesame")
    link = make_link(ann)
    phone.get(link)
    phone.post(link)
    assert phone.player == ann.player


def test_an_account_has_its_password_instead():
    assert member().post("/account/carry/").url == "/account/"
    assert not CarryLink.objects.exists()
