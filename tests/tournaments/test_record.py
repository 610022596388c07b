"""A tournament's name, and the trace that its result leaves."""

from importlib import import_module

import pytest
from django.apps import apps

from tables.accounts.models import Player
from tables.models import Entrant, Table, Tournament
from tables.tournaments import changes, hosting
from tests.support.admin_pages import words_of
from tests.support.local_tournament import LocalTournament
from tests.support.people import Visitor, admin
from tests.support.remote.shoes import stack_shoe

pytestmark = pytest.mark.django_db(transaction=True)


def browser_of(player):
    visitor = Visitor()
    visitor.force_login(Player.objects.get(pk=player))
    return visitor


@pytest.fixture
def played(runtime):
    """One round, in which the three hold 20, 19 and 18 against the dealer's 19."""
    cup = LocalTournament(runtime.writer, 3, name="week 1", rounds=1, minutes=9).start()
    stack_shoe(Table.objects.get(is_open=True).slug, "KS KH KD KC QS 9H 8D 9C")
    cup.play_stage()
    assert [each.place for each in cup.board.standings] == [1, 2, 3]
    return cup


def test_a_place_is_on_its_players_record_and_list_and_the_winner_is_in_the_admin(played):
    first, second, _ = played.board.standings
    for path in ("/me/", "/tournaments/"):
        words = words_of(browser_of(first.player).get(path))
        assert "Played 1 Wins 1 Top 3 1" in words
        assert "1 of 3" in words
        assert "Wins 0" in (words := words_of(browser_of(second.player).get(path)))
        assert "week 1" in words
        assert "2 of 3" in words
    assert "week 1" not in Visitor().get("/tournaments/").text
    assert f"Host {first.name} 3" in words_of(admin().get("/admin/tables/tournament/"))


def test_places_follow_a_later_removal_and_an_upgrade_finds_the_same(played):
    def places():
        return dict(Entrant.objects.values_list("player", "place"))

    first, second, third = (each.player for each in played.board.standings)
    changes.remove(played.writer, played.row, first, played.host.pk)
    assert places() == {first: None, second: 1, third: 2}
    Entrant.objects.update(place=None)
    import_module("tables.migrations.0039_places_so_far").save_places(apps, None)
    assert places() == {first: None, second: 1, third: 2}


def test_one_that_was_called_off_is_in_nobodys_list(runtime):
    cup = LocalTournament(runtime.writer, 1, name="Friday")
    ann = browser_of(cup.players[0])
    assert "Waiting to start" in ann.get("/tournaments/").text
    changes.end(cup.row, cup.host.pk)
    assert "Friday" not in ann.get("/tournaments/").text


def test_its_host_renames_it_and_its_tables(runtime):
    cup = LocalTournament(runtime.writer, 2, name="Friday").start()
    host, path = browser_of(cup.host.pk), f"{cup.row.get_absolute_url()}rename/"

    def rename(name):
        answer = host.post(path, {"name": name}, headers={"Accept": "text/plain"})
        cup.tick()
        return answer.text, cup.board.name, cup.view(cup.tables[0]).options.name

    assert rename("  The  <Cup> ") == ("", "The <Cup>", "The <Cup>, table 1")
    assert rename("x" * 41)[:2] == ("The name can be at most 40 characters.", "The <Cup>")
    assert rename("")[1] == "Host’s tournament"


def test_play_again_keeps_every_setting_and_counts_the_name_on(played):
    new = Tournament.objects.get(pk=hosting.play_again(played.row, played.host).pk)
    assert (new.name, new.format, new.rules) == ("week 2", played.row.format, played.row.rules)


def test_only_a_lone_small_number_in_a_name_is_counted_on():
    names = {"week 9": "week 10", "第1周": "第2周", "Cup #07: spades": "Cup #08: spades"}
    same = ["Friday", "Class of 2026", "Ann’s 30th", "30/12", "x" * 38 + " 9"]
    for name, following in (names | dict(zip(same, same, strict=True))).items():
        assert hosting.counted_on(name) == following
