"""What admins and accounts do to tables in play, in a real room."""

import json
import secrets

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tables.models import Round, Shoe
from tests.support.pages import Pages, admin_account, table_id
from tests.support.remote.players import balance_of
from tests.support.remote.states import update_live_row
from tests.support.sockets import TIMEOUT_SECONDS

NEW_PASSWORD = {"new_password1": "hard sixteen", "new_password2": "hard sixteen"}


def server_seed(slug):
    return Shoe.objects.get(table__slug=slug).server_seed


def day_of_the_last_round():
    return Round.objects.latest("pk").ended_at.date()


class Scene:
    """Ann holds 10,9 against a 7 and a hidden queen, with 25 chips staked."""

    def __init__(self, room):
        self.room, self.slug = room, room.make_table()
        self.ann = room.seat(self.slug, f"Ann{secrets.token_hex(4)}", server=-1)
        room.stack_shoe(self.slug, "10S 7H 9C QD")
        self.ann.bet(25)
        self.boss = Pages(room.url, admin_account(room))
        self.table = f"/admin/tables/table/{table_id(room, self.slug)}"
        self.player = f"/admin/accounts/player/{self.ann.player}"

    def balance(self):
        return self.room.call(balance_of, self.ann.player)


def close_code(socket):
    with pytest.raises(ConnectionClosed) as closed:
        socket.until(lambda _: False)
    return closed.value.rcvd.code


def test_an_admin_sees_stacks_but_no_secrets_and_a_grant_joins_the_stack(any_room):
    scene = Scene(any_room)
    seed = any_room.call(server_seed, scene.slug)
    page = scene.boss.get(f"{scene.table}/change/").text
    assert "<td>975</td>" in page
    assert "<td>25</td>" in page
    assert seed not in page
    assert ">QD" not in page
    assert "<dd>1,000</dd>" in Pages(any_room.url, scene.ann.account).get("/account/").text

    scene.boss.post(f"{scene.player}/grant/", amount=100, reason="a prize")
    scene.ann.act("stand")
    assert (scene.ann.seat["stack"], scene.balance()) == (1125_00, 0)

    link, name = f"/tables/{scene.slug}/rounds/1/", scene.ann.seat["name"]
    day = any_room.call(day_of_the_last_round)
    for words in (name.upper(), scene.slug, f"{day} {name}"):
        assert link in scene.boss.get("/admin/tables/round/", q=words).text
    assert link in scene.boss.get("/admin/tables/round/", seats__player=scene.ann.player).text
    assert link not in scene.boss.get("/admin/tables/round/", q=f"2020-01-01 {name}").text


def test_voiding_returns_the_stakes_but_never_of_a_later_round(room):
    scene = Scene(room)
    assert "Void round 1" in scene.boss.get(f"{scene.table}/void/").text
    scene.boss.post(f"{scene.table}/void/", reason="misdeal", round=1)
    assert scene.ann.until(lambda view: view["last"])["last"]["void"] == "misdeal"
    assert scene.ann.seat["stack"] == 1000_00
    scene.boss.post(f"{scene.table}/void/", reason="misdeal", round=1)
    assert "Round 1 has already ended" in scene.boss.get(f"{scene.table}/change/").text


def test_a_damaged_table_is_flagged_and_can_be_mended(room):
    scene = Scene(room)
    room.call(update_live_row, scene.slug, state="{", revision=10**6, damaged=True)
    for page in ("/admin/", f"{scene.table}/change/"):
        assert "is damaged" in scene.boss.get(page).text
    assert "until an admin mends" in Pages(room.url, scene.ann.account).get("/account/").text
    scene.boss.post(f"{scene.table}/void/", reason="a fault")
    assert "is damaged" not in scene.boss.get(f"{scene.table}/change/").text
    assert '"readonly">1,000<' in scene.boss.get(f"{scene.player}/change/").text


def test_a_removed_player_is_paid_first(room):
    scene = Scene(room)
    scene.boss.post(f"{scene.table}/remove/{scene.ann.player}/")
    scene.ann.until(lambda view: not view["seats"])
    assert scene.balance() == 1025_00


def test_a_closed_table_finishes_its_round_and_can_be_reopened(room):
    scene = Scene(room)
    scene.boss.post(f"{scene.table}/close/")
    scene.ann.act("stand")
    scene.ann.until(lambda view: view["phase"] == "closed")
    assert scene.balance() == 1025_00
    refused = scene.boss.post(f"{scene.table}/delete/", post="yes")
    assert "Close the table instead" in refused.text
    scene.boss.post(f"{scene.table}/reopen/")
    scene.ann.until(lambda view: view["phase"] == "betting")


def test_a_ban_unseats_a_player_and_closes_their_socket(any_room):
    scene = Scene(any_room)
    scene.boss.post(f"{scene.player}/ban/")
    assert close_code(scene.ann) == 4401
    assert scene.balance() == 1025_00


def test_signing_out_closes_a_guests_socket_and_frees_the_seat(room):
    ann = room.seat(room.make_table())
    Pages(room.url, ann.account).post("/account/sign-out/")
    assert close_code(ann) == 4401
    assert room.connect(ann.slug).view["seats"] == []


def test_signing_up_keeps_the_hand_and_a_new_password_closes_sockets(room):
    ann = Scene(room).ann
    pages, old = Pages(room.url, ann.account), "soft seventeen"
    pages.post("/account/sign-up/", username=ann.seat["name"], password1=old, password2=old)
    ann = room.connect(ann.slug, {**ann.account, "cookies": pages.cookies})
    ann.act("stand")
    assert ann.seat["stack"] == 1025_00
    pages.post("/account/password/", old_password=old, **NEW_PASSWORD)
    assert close_code(ann) == 4401


def test_the_lobby_follows_seats_taken_through_any_process(any_room):
    slug = any_room.make_table(seat_count=3)
    host = any_room.make_player()
    private = Pages(any_room.url, host).post(f"/tables/{slug}/copy/").headers["Location"]
    address = f"{any_room.url.replace('http', 'ws')}/ws/lobby/"
    with connect(address, origin=any_room.url, proxy=None, max_size=None) as lobby:
        cards = {}

        def until(free):
            while True:
                text = lobby.recv(TIMEOUT_SECONDS)
                assert private.split("/")[2] not in text
                if (message := json.loads(text))["type"] == "changes":
                    cards.update({table["slug"]: table for table in message["tables"]})
                    if slug not in message.get("order", cards):
                        cards.pop(slug, None)
                    if cards.get(slug, {}).get("free") == free:
                        return cards.get(slug)

        until(free=3)
        any_room.seat(slug, server=-1)
        any_room.connect(slug, any_room.make_player("Bot", is_bot=True)).do("sit")
        card = until(free=2)
        assert card["people"] == 1
        assert "2 seats free" in card["html"]
        any_room.edit_table(slug, is_open=False)
        until(free=None)
