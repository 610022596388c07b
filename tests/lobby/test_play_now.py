"""Play now and Play with friends: a name and one tap, and never a dead end."""

import pytest

from tables.accounts.models import Player
from tables.lobby import arrivals
from tables.models import LiveState, RoomSettings, Seat, Table
from tests.support.people import Visitor, guest, lobby_table

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def no_odds(runtime, monkeypatch):
    monkeypatch.setattr(runtime.analyses, "edge_if_ready", lambda rules: None)


def with_people(count, name, **fields):
    table = lobby_table(name, **fields)
    for number in range(1, count + 1):
        player = Player.objects.create(username=f"{table.slug}-{number}", name="Bo")
        Seat.objects.create(table=table, player=player, number=number)
    return table


def sent_to(visitor, path="/play/", **fields):
    _, _, slug, fragment = visitor.post(path, fields).url.split("/")
    assert fragment == "#sit"
    return Table.objects.get(slug=slug)


def test_a_stranger_is_seated_with_people_at_a_table_that_they_can_afford():
    lobby_table("Bots", bots=2)
    with_people(3, "Dear", min_bet=1001, max_bet=5000)
    with_people(3, "Full", seat_count=3)
    with_people(3, "Private", host=guest().player)
    LiveState.objects.filter(table=with_people(3, "Damaged")).update(damaged=True)
    with_people(1, "Quiet")
    lively, ann = with_people(2, "Lively"), Visitor()
    assert sent_to(ann, name="Ann") == lively
    assert ann.player.name == "Ann"


def test_with_nobody_about_it_is_the_cheapest_table_with_bots():
    lobby_table("Empty")
    lobby_table("Dearer", bots=2, min_bet=10)
    cheap = lobby_table("Cheap", bots=1)
    assert sent_to(guest()) == cheap


def test_a_crowd_is_not_all_sent_to_one_free_seat(monkeypatch):
    nearly_full, bots = with_people(6, "Nearly full"), lobby_table("Bots", bots=2)
    ann, bo = guest(), guest()
    assert [sent_to(each) for each in (ann, bo, ann)] == [nearly_full, bots, nearly_full]
    monkeypatch.setattr(arrivals, "HELD_SECONDS", 0)  # she never came
    assert sent_to(bo) == nearly_full


def test_a_room_without_bots_makes_a_player_one_table_that_has_them():
    lobby_table("Solo", decks=2, seat_count=1)
    ann = guest()
    table = sent_to(ann)
    assert (table.host, table.bots, table.rules.decks, table.seat_count) == (ann.player, 2, 2, 7)
    assert sent_to(ann) == table


def test_a_table_that_is_made_is_within_the_players_means():
    RoomSettings.objects.create(starting_chips=2)
    lobby_table()
    assert sent_to(guest()).rules.min_bet == 2


def test_without_private_tables_it_is_an_empty_table_then_a_line_then_the_reason():
    RoomSettings.objects.create(private_tables=False)
    ann = guest()
    assert "No table that you can afford" in ann.post("/play/", follow=True).text
    full = with_people(1, "Full", seat_count=1)
    assert sent_to(ann) == full
    empty = lobby_table("Empty")
    assert sent_to(ann) == empty
    assert "Play with friends" not in ann.get("/").text
    assert "turned off" in ann.post("/play/friends/", follow=True).text


def test_cards_show_a_line_and_a_pace_and_play_now_takes_the_shortest_line():
    RoomSettings.objects.create(private_tables=False)
    long, short = with_people(2, "Long", seat_count=2), with_people(1, "Short", seat_count=1)
    long.change(by=None, why="Changed", pace="fast")
    for table, waiting in ((long, 3), (short, 1)):
        LiveState.objects.filter(table=table).update(waiting=waiting)
    ann = guest()
    lobby = ann.get("/").text
    assert ("Full, 3 in line" in lobby, lobby.count("Fast pace")) == (True, 1)
    assert sent_to(ann) == short


def test_someone_with_a_seat_goes_back_to_it():
    with_people(2, "Lively")
    ann, own = guest(), lobby_table("Own")
    Seat.objects.create(table=own, player=ann.player, number=1)
    assert sent_to(ann) == own


def test_play_with_friends_makes_a_stranger_a_host_with_a_seat():
    ann = Visitor()
    table = sent_to(ann, "/play/friends/", name="Ann")
    assert (table.name, table.host, table.bots) == ("Ann’s table", ann.player, 0)


def test_a_cards_button_seats_its_host_even_after_asking_for_a_name():
    lobby_table()
    ann = Visitor()
    _, onward = ann.post("/tables/downtown/copy/?sit").url.split("next=")
    assert onward == "%2Ftables%2Fdowntown%2Fcopy%2F%3Fsit"
    assert ann.get(ann.join(next="/tables/downtown/copy/?sit").url).url.endswith("/#sit")


@pytest.mark.parametrize("path", ["/play/", "/play/friends/"])
def test_a_refused_name_is_kept_and_a_link_makes_nothing(path):
    refused = Visitor().post(path, {"name": "W" * 25})
    assert refused.status_code == 400
    for words in ("at most 24 characters", "W" * 25, f'action="{path}"'):
        assert words in refused.text
    assert guest().get(path).url == "/"
    assert not Table.objects.exists()
