"""Names and usernames: what is accepted, and how the rest is refused."""

import unicodedata

import pytest
from django.contrib.sessions.models import Session
from django.template.loader import render_to_string
from django.utils.html import escape

from tables.accounts.first_admin import setup_path
from tables.accounts.models import Player
from tables.accounts.names import tell_apart
from tests.support.people import PASSWORD, Visitor, admin, guest

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    "name", ["Ann", "李雷", "عبد الرحمن", "प्रिया", "👩‍🚀", "\U0001fae9", "O’Neil"]
)
def test_a_guest_needs_only_a_name_in_any_script(name):
    player = guest(f"  {name}\n").player
    assert (player.name, player.is_guest, player.balance.amount) == (name, True, 1000_00)


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("", "Type a name"),
        ("\u200b\u3164\0", "Type a name"),
        ("\u2065", "Type a name"),
        ("\ufff0\U000e0080\u034f\ufe0f\u0378", "Type a name"),
        ("x" * 25, "at most 24"),
    ],
)
def test_a_bad_name_is_refused_with_the_reason(name, reason):
    response = Visitor().join(name)
    assert response.status_code == 400
    assert reason in response.text
    assert not Player.objects.exists()


@pytest.mark.parametrize("page", ["/tables/a/", "/tables/a/#sit"])
def test_a_name_refused_at_a_table_goes_back_to_its_box_with_the_reason(page):
    visitor, name = Visitor(), '"<i>' + "x" * 25
    assert visitor.join(name, next=page).url == page
    assert visitor.cookies["refused_name"]["path"] == "/tables/a/"
    form = render_to_string("accounts/join_form.html", request=visitor.get("/").wsgi_request)
    assert f'value="{escape(name)}"' in form
    assert "at most 24 characters" in form
    assert not Session.objects.exists()


@pytest.mark.parametrize("door", ["guest", "sign-up", "sign-in"])
def test_an_endless_name_is_refused_before_it_is_normalised(door, monkeypatch):
    lengths, normalize = [], unicodedata.normalize
    monkeypatch.setattr(
        unicodedata,
        "normalize",
        lambda form, text: lengths.append(len(text)) or normalize(form, text),
    )
    endless = "a" + "\u0301\u0316" * 1000
    fields = {"name": endless, "username": endless, "password": PASSWORD}
    assert "can be at most" in Visitor().post(f"/account/{door}/", fields).text
    assert max(lengths, default=0) <= 150


@pytest.mark.parametrize("as_admin", [False, True])
def test_a_long_email_address_is_a_username_but_is_not_shown_at_the_table(as_admin):
    email, phone = "Alexandra.Hamilton@students.example.org", Visitor()
    Visitor().sign_up(email, setup_path() if as_admin else "/account/sign-up/")
    phone.sign_in(email)
    assert (phone.player.username, phone.player.name) == (email.lower(), "Alexandra.Hamilton")


def test_a_username_that_grows_too_long_in_lower_case_is_refused():
    assert "at most 150" in Visitor().sign_up("ß" * 76).text


def test_no_field_cuts_what_is_pasted_into_it():
    pages = [Visitor().get(f"/account/{door}/") for door in ("guest", "sign-up", "sign-in")]
    pages += [Visitor().get(setup_path()), admin().get("/admin/tables/table/add/")]
    for page in pages:
        assert 'type="text"' in page.text
        assert "maxlength" not in page.text


def test_only_players_who_share_a_name_are_numbered():
    players = [(1, "Zoë"), (2, "ZOË"), (3, "Bo"), (3, "Bo")]
    assert tell_apart(players) == {1: "Zoë #1", 2: "ZOË #2", 3: "Bo"}


def test_a_name_stays_text():
    ann = guest("<i>Ann</i>")
    for path in ("/", "/account/"):
        assert "&lt;i&gt;Ann" in ann.get(path).text
        assert "<i>" not in ann.get(path).text
