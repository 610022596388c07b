"""In a room with a passcode, a ban puts a player outside, and their door pass with them."""

import pytest

from tables.accounts.cookies import own_cookie
from tables.accounts.models import Player
from tests.access.scene import tighten
from tests.support.people import Visitor, lobby_table

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def passcode():
    tighten("passcode")


def let_in(name=None):
    visitor = Visitor()
    visitor.post("/door/", {"passcode": "sesame"})
    if name:
        visitor.join(name)
    return visitor


def with_pass(value):
    visitor = Visitor()
    visitor.cookies[own_cookie("door")] = value
    return visitor


def pass_of(visitor):
    return visitor.cookies[own_cookie("door")].value


def is_inside(visitor):
    return visitor.get("/").status_code == 200


def set_banned(name, banned=True):
    assert Player.objects.filter(name=name).update(is_active=not banned)


def test_a_banned_player_sees_only_the_door_until_the_ban_is_lifted():
    table, troll = lobby_table().get_absolute_url(), let_in("Troll")
    invitation = troll.get(table).context["invite_url"]
    set_banned("Troll")
    for address in (table, invitation):
        page = troll.get(address, follow=True)
        assert (page.status_code, "Downtown" in page.text) == (403, False)
        assert "until an admin lifts the ban" in page.text
    assert troll.post("/door/", {"passcode": "sesame"}).status_code == 403
    set_banned("Troll", False)
    assert troll.get(table).status_code == 200


def test_their_pass_alone_lets_nobody_in_and_other_passes_still_work():
    troll, ann, watcher = let_in("Troll"), let_in("Ann"), let_in()
    set_banned("Troll")
    again = with_pass(pass_of(troll))
    assert again.join("Troll again").url.startswith("/door/")
    assert not is_inside(again)
    assert is_inside(with_pass(pass_of(ann)))
    assert is_inside(watcher)


def test_a_pass_is_tied_to_its_player_even_if_they_signed_out_before_the_ban():
    troll = let_in()
    troll.sign_up("troll")
    troll.post("/account/sign-out/")
    assert is_inside(troll)
    set_banned("troll")
    assert not is_inside(troll)


def test_someone_else_can_use_the_same_browser_by_giving_the_passcode():
    shared = with_pass(pass_of(let_in("Troll")))
    set_banned("Troll")
    shared.post("/door/", {"passcode": "sesame"})
    assert is_inside(shared)
