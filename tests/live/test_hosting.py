"""A private table's host, its members, moving table and notices, over real sockets."""

import secrets

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.pages import Pages
from tests.support.remote import hosts
from tests.support.remote.states import expire_countdown


@pytest.fixture
def party(any_room):
    host = any_room.make_player("Host")
    slug = any_room.make_table(host_id=host["player"])
    socket = any_room.connect(slug, host)
    socket.do("sit")
    return socket, slug


def why_shut_out(socket):
    """The error that comes last before the room closes the socket."""
    with pytest.raises(ConnectionClosed, match="4403"):
        socket.until(lambda _: False)
    assert socket.messages[-1]["code"] == "not_allowed"
    return socket.messages[-1]["message"]


def test_a_removed_player_sees_no_more_until_they_are_let_back(any_room, party):
    host, slug = party
    sam = any_room.seat(slug, "Sam", server=-1)
    host.do("remove", player=sam.player)
    host.do("say", text="At last")
    assert "removed you" in why_shut_out(sam)
    assert sam.events("said") == []
    with pytest.raises(AssertionError, match="removed you"):
        sam.reconnect()

    assert any_room.seat(slug, "Bo").ask("let_back", player=sam.player)["code"] == "not_allowed"
    host.do("let_back", player=sam.player)
    sam.reconnect()
    sam.do("sit")


def test_a_removed_player_can_read_only_the_rounds_that_they_played(any_room, party):
    host, slug = party
    sam = any_room.seat(slug, "Sam")
    any_room.stack_shoe(slug, "AS AH 9C KS KH 9D AD 8C KD 9H")
    sam.bet()
    host.bet()
    host.until(lambda view: view["round"] == 2 and view["phase"] == "betting")
    host.do("remove", player=sam.player)
    host.bet()
    host.until(lambda view: view["round"] == 3)
    for page in ("rounds/{}/", "rounds/{}.json"):
        browser = Pages(any_room.url, sam.account)
        own, later = (browser.get(f"/tables/{slug}/{page.format(n)}") for n in (1, 2))
        assert (own.status_code, later.status_code) == (200, 403)
        assert "has removed you" in later.text
    any_room.edit_table(slug, locked=True)
    moderator = Pages(any_room.url, any_room.make_player("Mod", is_guest=False, is_staff=True))
    assert moderator.get(f"/tables/{slug}/rounds/2/").status_code == 200


def test_a_locked_table_keeps_those_who_were_there_and_the_host_can_remove_one_who_is_away(
    any_room, party
):
    host, slug = party
    friend, stranger = any_room.connect(slug, any_room.make_player("Bo")), any_room.connect(slug)
    friend.close()
    any_room.edit_table(slug, locked=True)
    assert "locked" in why_shut_out(stranger)
    for account in (None, any_room.make_player("Sam again")):
        with pytest.raises(AssertionError, match="locked"):
            any_room.connect(slug, account)
    friend.reconnect()
    friend.close()
    host.until(lambda view: view["watching"] == 0)
    host.do("remove", player=friend.player)


def test_the_longest_seated_player_takes_over_from_a_host_who_has_gone(any_room, party):
    host, slug = party
    bo, _ = any_room.seat(slug, "Bo"), any_room.seat(slug, "Cy")
    any_room.edit_table(slug, clocks=False)
    bo.bet()
    assert any_room.call(hosts.host_after_a_wait, slug, minutes=60) == host.player
    host.close()
    bo.until(lambda view: view["seats"][0]["away"])
    assert any_room.call(hosts.host_after_a_wait, slug, minutes=4) == host.player
    assert any_room.call(hosts.host_after_a_wait, slug, minutes=6) == bo.player
    bo.until(lambda view: view["options"]["host"] == bo.player)
    assert "now this table’s host" in bo.events("notice")[0]["text"]


def test_a_friend_who_arrives_before_the_host_does_not_take_the_table(any_room):
    host = any_room.make_player("Host")
    slug = any_room.make_table(host_id=host["player"])
    bo, _ = any_room.seat(slug, "Bo"), any_room.seat(slug, "Cy")
    any_room.edit_table(slug, clocks=False)
    bo.bet()
    any_room.connect(slug)
    bo.until(lambda view: view["watching"] == 1)
    any_room.call(hosts.lengthen_absence, slug, minutes=60)
    assert any_room.call(hosts.host_after_a_wait, slug, minutes=4) == host["player"]
    assert any_room.call(hosts.host_after_a_wait, slug, minutes=6) == bo.player


def test_a_removed_guest_who_signs_in_is_listed_once_and_can_be_let_back(any_room, party):
    host, slug = party
    username, password = secrets.token_hex(6), secrets.token_hex(8)
    sign_up = {"username": username, "password1": password, "password2": password}
    Pages(any_room.url).post("/account/sign-up/", **sign_up)
    sam = any_room.seat(slug, "Sam")
    host.do("remove", player=sam.player)
    browser = Pages(any_room.url, sam.account)
    browser.post("/account/sign-in/", username=username, password=password)
    assert browser.get(f"/tables/{slug}/").status_code == 403

    members = Pages(any_room.url, host.account).get(f"/tables/{slug}/members/").json()["members"]
    removed = [member for member in members if member["removed"]]
    host.do("let_back", player=removed[-1]["player"])
    assert browser.get(f"/tables/{slug}/").status_code == 200
    assert [member["name"] for member in removed] == [username]


def test_moving_table_is_one_step_and_keeps_the_old_seat_if_it_fails(any_room):
    old, new = any_room.make_table(), any_room.make_table()
    ann, _ = any_room.seat(old), any_room.seat(new, "Bo", seat=3)
    there = any_room.connect(new, ann.account, server=-1)
    assert there.ask("sit")["code"] == "seated_elsewhere"
    assert there.ask("sit", seat=3, move=True)["code"] == "seat_taken"
    any_room.stack_shoe(old, "KS 9C QS 9D")
    ann.bet()
    assert "in a round" in there.ask("sit", move=True)["message"]
    ann.act("stand")
    there.do("sit", move=True)
    assert (there.seat["stack"], ann.until(lambda view: not view["seats"])["seats"]) == (
        1010_00,
        [],
    )


def test_a_notice_waits_through_reconnects_until_it_is_dismissed(any_room):
    slug = any_room.make_table()
    ann = any_room.seat(slug)
    any_room.stack_shoe(slug, "KS 9C 7S 9D")
    ann.bet(125)
    any_room.call(expire_countdown, slug)
    ann.until(lambda view: view["last"])
    ann.reconnect()
    [notice] = ann.snapshot["notices"]
    assert notice["text"] == "Time ran out, and you lost 125."
    assert any_room.connect(slug, any_room.make_player("Bo")).snapshot["notices"] == []
    ann.do("dismiss", up_to=notice["at"])
    ann.reconnect()
    assert ann.snapshot["notices"] == []
