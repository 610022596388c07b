"""An admin lets a player back in, by a one-time link or a new password."""

import re

import pytest

from tables.accounts.models import CarryLink, Player
from tables.models import RoomSettings
from tables.players.roles import appoint
from tests.support.admin_pages import words_of
from tests.support.people import Visitor, admin, guest, member

pytestmark = pytest.mark.django_db

NEW = {"new_password1": "hard sixteen", "new_password2": "hard sixteen"}


def ask_for_link(staff, player):
    path = f"/admin/accounts/player/{player.pk}/link/"
    return staff.post(path, {"reason": "Lost their phone"}, follow=True)


def link_for(staff, player):
    page = ask_for_link(staff, player).text
    assert 'aria-label="The link as a QR code"><svg' in page
    return re.search(r'href="http://testserver(/account/carry/[^"]+)"', page)[1]


def test_a_guest_who_lost_their_cookie_gets_back_in_once_and_history_records_it():
    boss, ann, phone, thief = admin(), guest("Ann").player, Visitor(), Visitor()
    RoomSettings.objects.create(passcode="sesame")
    link = link_for(boss, ann)
    phone.get(link)
    phone.post(link)
    thief.get(link)
    thief.post(link)
    assert (phone.player, thief.player) == (ann, None)
    history = words_of(boss.get(f"/admin/accounts/player/{ann.pk}/history/"))
    assert f"Made a sign-in link for Ann #{ann.pk}: Lost their phone" in history


def test_an_account_chooses_its_own_new_password_without_the_old_one_but_only_once():
    old_phone, phone = member("ann"), Visitor()
    page = phone.post(link_for(admin(), old_phone.player), follow=True)
    assert "Your username is ann" in words_of(page)
    assert "Your password is changed" in phone.post("/account/password/", NEW, follow=True).text
    assert old_phone.player is None
    other = dict.fromkeys(NEW, "pair of eights")
    assert phone.post("/account/password/", other).status_code == 200
    assert Player.objects.get(username="ann").check_password("hard sixteen")


def test_nobody_makes_a_link_for_someone_whom_they_may_not_manage():
    owner, second, moderator = admin("owner"), admin("second"), member("mod")
    appoint(moderator.player, "moderator")
    banned = guest().player
    Player.objects.filter(pk=banned.pk).update(is_active=False)
    assert ask_for_link(moderator, guest().player).status_code == 403
    assert "Only the room’s owner" in words_of(ask_for_link(second, owner.player))
    assert "banned or erased" in words_of(ask_for_link(owner, banned))
    assert not CarryLink.objects.exists()


def test_a_guest_who_became_an_account_is_not_brought_back_beside_it():
    browser, account = guest("Annie"), member("ann").player
    annie = browser.player
    browser.sign_in("ann")
    assert f"signed in as ann #{account.pk}" in words_of(ask_for_link(admin(), annie))


@pytest.mark.parametrize("change", ["maker demoted", "player promoted", "password set"])
def test_a_link_stops_working_when_what_it_was_made_for_changes(change):
    admin("owner")
    maker, ann, phone = admin("second"), member("ann").player, Visitor()
    link = link_for(maker, ann)
    if change == "maker demoted":
        appoint(maker.player, "player")
    elif change == "player promoted":
        appoint(ann, "admin")
    else:
        maker.post(f"/admin/accounts/player/{ann.pk}/password/", NEW)
    assert (phone.post(link).status_code, phone.player) == (404, None)
