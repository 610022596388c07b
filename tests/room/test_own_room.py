"""A room's own name, welcome and chips, and how links to it look and behave."""

import re

import pytest

from tables.chips.bankroll import bankroll_of
from tables.engine.table import commands
from tables.models import RoomSettings
from tests.support.admin_pages import OpenPage
from tests.support.in_process import LocalTable
from tests.support.people import Visitor, admin, guest, lobby_table

pytestmark = pytest.mark.django_db


def save_settings(**fields):
    RoomSettings.objects.update_or_create(pk=1, defaults=fields)


def test_the_rooms_name_and_welcome_are_shown_as_text(client):
    table = lobby_table()
    save_settings(name="<Ann’s>", welcome="Shoes <b>off</b>.")
    assert "Shoes &lt;b&gt;off&lt;/b&gt;." in client.get("/").text
    for path in ("/", table.get_absolute_url(), "/leaderboard/", "/account/sign-in/", "/nowhere/"):
        assert "&lt;Ann’s&gt;" in re.search("<title>(.*?)</title>", client.get(path).text)[1]
    manifest = client.get("/manifest.webmanifest").json()
    assert manifest["name"] == "<Ann’s>"
    for icon in manifest["icons"]:
        assert client.get(icon["src"]).content.startswith(b"\x89PNG")


@pytest.mark.parametrize(
    "field", ["name", "starting_chips", "tournament_hosts", "tournaments_per_player"]
)
def test_a_setting_that_the_room_needs_cannot_be_left_empty(field):
    save_settings()
    page = OpenPage(admin(), "/admin/tables/roomsettings/1/change/")
    assert "This field is required" in page.send(welcome="Hello", **{field: ""})
    assert RoomSettings.current().welcome == ""


@pytest.mark.django_db(transaction=True)
def test_new_players_and_refills_get_the_rooms_starting_chips(runtime):
    table = LocalTable(runtime.writer, max_bet=1000)
    ann = table.seat()
    save_settings(starting_chips=250)
    assert "250 chips are yours" in Visitor().get("/").text
    assert bankroll_of(guest("Bo").player.pk).total == 250_00

    table.do(commands.TakeBack(ann, 1000_00, "Starting again"))
    table.do(commands.Refill(ann))
    assert table.view.seats[0].stack == 250_00


def test_a_link_preview_names_the_table_and_nothing_else(client):
    table = lobby_table(host=guest("Ann").player)
    page = client.get(table.get_absolute_url(), headers={"Host": "room.test"}).text
    preview = dict(re.findall(r'<meta property="og:(\w+)" content="([^"]*)"', page))
    assert preview["title"] == "Downtown"
    assert client.get(preview["image"]).content.startswith(b"\x89PNG")
    assert not re.search("Ann|downtown", " ".join(preview.values()))


@pytest.mark.parametrize(
    "pasted",
    [
        "/tables/downtown/)",
        "/tables/downtown/).",
        "/tables/downtown.",
        "/Tables/DownTown",
        "/tables/DOWNTOWN/",
    ],
)
def test_a_pasted_link_still_finds_its_table(client, pasted):
    table = lobby_table()
    assert client.get(pasted, follow=True).redirect_chain[-1][0] == table.get_absolute_url()
    assert client.get(pasted.lower().replace("downtown", "uptown"), follow=True).status_code == 404


def test_a_host_that_is_no_address_does_not_break_the_invitation(client):
    page = client.get(lobby_table().get_absolute_url(), headers={"Host": "[1:2]"})
    assert page.status_code == 200
