"""Guests, accounts, and whose chips are whose."""

import pytest

from tables.accounts import rate_limits
from tables.accounts.first_admin import setup_path
from tables.accounts.models import Player
from tables.chips.grants import issue_chips
from tests.support.people import PASSWORD, Visitor, all_at_once, guest, member

pytestmark = pytest.mark.django_db


def test_a_name_never_gives_someone_elses_chips():
    players = [member("ann").player, guest("ann").player, guest("ann").player]
    assert len(set(players)) == 3


def test_giving_a_name_twice_does_not_replace_the_guest():
    ann = guest()
    ann.join("Bo")
    assert Player.objects.get() == ann.player


def test_a_guest_who_signs_up_is_the_same_player_on_any_device():
    ann = guest("Annie")
    before = ann.player
    issue_chips(before.pk, 50_00, "a win")
    ann.sign_up("Ann")
    phone = Visitor()
    phone.sign_in("ANN")
    assert before == ann.player == phone.player
    assert (ann.player.name, ann.player.is_guest) == ("Annie", False)
    assert "1,050" in phone.get("/account/").text


@pytest.mark.parametrize(("first", "second"), [("Ann", "aNN"), ("Ира", "ИРА"), ("राम", "राम")])
def test_usernames_are_unique_whatever_their_case(first, second):
    assert member(first).player.name == first
    assert "That username is taken" in Visitor().sign_up(second).text


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"username": "guest:12"}, "Use letters"),
        ({"password1": "password", "password2": "password"}, "too common"),
        ({"password2": "another one"}, "passwords differ"),
    ],
)
def test_a_refused_sign_up_leaves_the_guest_as_they_were(fields, reason):
    ann = guest()
    assert reason in ann.sign_up(**fields).text
    assert ann.player.is_guest


@pytest.mark.parametrize("kind", ["is_guest", "is_bot"])
def test_guests_and_bots_cannot_be_signed_in_to(kind):
    Player.objects.create_user("ann", password=PASSWORD, **{kind: True})
    visitor = Visitor()
    assert "Wrong username or password" in visitor.sign_in().text
    assert visitor.player is None


def test_a_guest_is_warned_before_losing_their_chips():
    ann = guest()
    assert "loses your <strong>1,000 chips" in ann.get("/account/sign-out/").text
    for door in ("/account/sign-in/", "/admin/login/"):
        assert "loses this guest’s chips" in ann.get(door).text
    assert ann.player
    ann.post("/account/sign-out/")
    assert ann.player is None


def test_a_new_password_signs_out_only_the_other_devices():
    laptop, phone = member(), Visitor()
    phone.sign_in()
    new = {"new_password1": "hard sixteen", "new_password2": "hard sixteen"}
    assert "incorrectly" in laptop.post("/account/password/", {"old_password": "no", **new}).text
    assert phone.player
    laptop.post("/account/password/", {"old_password": PASSWORD, **new})
    assert laptop.player
    assert phone.player is None
    assert phone.sign_in().status_code == 200
    assert phone.sign_in(password="hard sixteen").status_code == 302


def test_a_player_can_change_their_name():
    ann = guest()
    assert "Type a name" in ann.post("/account/", {"name": " "}).text
    ann.post("/account/", {"name": "Анна"})
    assert ann.player.name == "Анна"


@pytest.mark.parametrize(
    ("asked", "given"),
    [
        ("/tables/a/", "/tables/a/"),
        ("https://elsewhere.example/", "/"),
        ("//elsewhere.example/", "/"),
        ("/\\elsewhere.example/", "/"),
        ("javascript:go()", "/"),
    ],
)
def test_next_never_leaves_the_site(asked, given):
    assert Visitor().join(next=asked).url == given
    assert Visitor().sign_up(next=asked).url == given
    assert Visitor().sign_in(next=asked).url == given


def test_the_first_admin_link_keeps_a_guests_chips_and_then_dies():
    link, ann = setup_path(), guest()
    before = ann.player
    assert Visitor().sign_up(path="/account/setup/wrong/").status_code == 404
    assert ann.sign_up(path=link).url == "/admin/"
    assert ann.get("/admin/").status_code == 200
    late = Visitor().sign_up("bo", path=link)
    assert (late.status_code, "already has an admin" in late.text) == (404, True)
    assert Player.objects.get() == before


@pytest.mark.django_db(transaction=True)
def test_the_first_admin_link_makes_one_admin_however_many_race():
    link = setup_path()
    all_at_once(*(lambda n=n: Visitor().sign_up(f"boss{n}", path=link) for n in range(4)))
    assert [player.is_superuser for player in Player.objects.all()] == [True]


def test_one_address_cannot_make_players_without_end(monkeypatch):
    monkeypatch.setattr(rate_limits, "PER_MINUTE", 3)
    assert {Visitor("192.0.2.1").join().status_code for _ in range(3)} == {302}
    for refused in (Visitor("192.0.2.1").join(), Visitor("192.0.2.1").sign_up()):
        assert refused.status_code == 429
        assert "Too many new players from your address" in refused.text
    assert Player.objects.count() == 3
    assert Visitor().join().status_code == 302
