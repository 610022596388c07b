"""How long a session lasts, and what its owner is told when it ends."""

from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone

from tables.accounts.cookies import own_cookie
from tables.accounts.first_admin import setup_path
from tables.accounts.models import Player
from tables.live.sockets.identity import identity_of
from tests.support.people import Visitor, guest, member
from tests.support.wall_clock import set_to_midweek

pytestmark = pytest.mark.django_db

WEEK = timedelta(days=7)
PAGES = ["/", "/leaderboard/", "/history/", "/account/", "/admin/", "/no-such-page/"]


def on_a_socket(visitor):
    cookie = f"{own_cookie('sessionid')}={visitor.session.session_key}".encode()
    return identity_of({"headers": [(b"cookie", cookie)]})[:2]


def last_visited(visitor, days_ago):
    session = visitor.session
    session["visited"] = (timezone.now() - timedelta(days_ago)).date().isoformat()
    session.save()


def test_a_visit_renews_the_session_once_a_day(monkeypatch):
    set_to_midweek(monkeypatch)
    ann = guest()
    assert own_cookie("sessionid") not in ann.get("/").cookies
    session = ann.session
    session["visited"] = "2020-01-01"
    session.save()
    now = timezone.now()
    Session.objects.update(expire_date=now + timedelta(hours=1))
    assert ann.get("/").cookies[own_cookie("sessionid")]["max-age"] == 365 * 24 * 60 * 60
    assert Session.objects.get().expire_date > now + timedelta(days=364)
    assert Player.objects.get().last_login > now


def test_an_expired_session_is_nobody_on_a_socket():
    ann = member()
    assert on_a_socket(ann) == (ann.player.pk, "ann")
    Session.objects.update(expire_date=timezone.now())
    assert on_a_socket(ann) == (None, "")


def test_an_admin_is_signed_in_for_a_week_which_visits_do_not_lengthen():
    boss = Visitor()
    cookie = boss.sign_up("boss", setup_path()).cookies[own_cookie("sessionid")]
    ends = boss.session.get_expiry_date()
    assert 0 <= WEEK.total_seconds() - cookie["max-age"] < 60
    last_visited(boss, days_ago=1)
    assert boss.get("/admin/").status_code == 200
    assert Session.objects.get().expire_date == ends <= timezone.now() + WEEK
    boss.sign_in("boss")
    assert ends < Session.objects.get().expire_date <= timezone.now() + WEEK


def test_promotion_shortens_a_players_sessions_and_ends_those_long_unused():
    laptop, old_phone = member(), Visitor()
    old_phone.sign_in()
    last_visited(old_phone, days_ago=8)
    Player.objects.update(is_staff=True)
    assert "stays signed in for 7 days" in old_phone.get("/admin/", follow=True).text
    assert old_phone.player is None
    assert laptop.get("/admin/").status_code == 200
    assert Session.objects.get().expire_date <= timezone.now() + WEEK


@pytest.mark.parametrize("page", PAGES)
def test_a_password_change_is_explained_until_they_sign_in_even_if_a_socket_met_it_first(page):
    phone = member()
    player = phone.player
    assert on_a_socket(phone) == (player.pk, "ann")
    player.set_password("hard sixteen")
    player.save()
    assert on_a_socket(phone) == (None, "")
    for _ in range(2):
        assert phone.get(page, follow=True).text.count("your password was changed") == 1
    phone.post("/account/sign-in/", {"username": "ann", "password": "hard sixteen"})
    assert phone.player == player
    assert "your password was changed" not in phone.get(page, follow=True).text


@pytest.mark.parametrize("page", PAGES)
def test_a_ban_is_explained_on_every_page_until_it_is_lifted(page):
    ann = guest()
    Player.objects.update(is_active=False)
    assert on_a_socket(ann) == (None, "")
    for _ in range(2):
        assert ann.get(page, follow=True).text.count("has banned you") == 1
    Player.objects.update(is_active=True)
    assert "has banned you" not in ann.get(page, follow=True).text
    assert ann.player
