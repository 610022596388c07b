"""A tournament always has someone who can run it, and its rematch keeps the party together."""

import pytest
from django.db.models import F

from tables.accounts.models import Player
from tables.engine import Refusal
from tables.engine.table import commands
from tables.models import ChatMessage, Table, Tournament
from tables.tournaments import changes, hosting, presence
from tables.tournaments.pages.board_cache import BoardCache
from tests.support.admin_pages import OpenPage, words_of
from tests.support.local_tournament import LocalTournament, make_guest
from tests.support.people import Visitor, admin

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def cup(runtime):
    return LocalTournament(runtime.writer, 3, name="Friday")


def let_pass(seconds):
    Tournament.objects.update(host_here_until=F("host_here_until") - seconds * 1000)


def take_over(cup, player):
    visitor = Visitor()
    visitor.force_login(Player.objects.get(pk=player))
    path = f"{cup.row.get_absolute_url()}take-over/"
    return visitor.post(path, headers={"Accept": "text/plain"})


@pytest.mark.parametrize("paused", [False, True], ids=["before the start", "in a pause"])
def test_an_entrant_takes_over_from_a_host_who_has_been_gone_for_two_minutes(cup, paused):
    ann, bo, _ = cup.players
    boards = BoardCache()
    if paused:
        changes.pause(cup.start().row, cup.host.pk)
    let_pass(100)
    assert not boards.parts(cup.row.pk)["about"]["host_gone"]
    assert "not been gone for two minutes" in take_over(cup, ann).text
    let_pass(20)
    assert boards.parts(cup.row.pk)["about"]["host_gone"]
    assert "Only a person in the tournament" in take_over(cup, make_guest().pk).text
    assert [take_over(cup, player).status_code for player in (ann, ann, bo)] == [204, 204, 409]
    (changes.resume if paused else changes.start)(cup.row, ann)
    assert cup.board.state == "qualifying"


def test_a_host_is_not_replaced_in_play_at_a_table_or_just_after_an_outage(cup):
    ann = cup.players[0]
    changes.join(cup.row, cup.host.pk)
    let_pass(600)
    presence.excuse_hosts()
    assert take_over(cup, ann).status_code == 409
    cup.start()
    let_pass(600)
    assert "only before its start or in a pause" in take_over(cup, ann).text
    changes.pause(cup.row, cup.host.pk)
    let_pass(600)
    cup.do(cup.tables[0], commands.Attend("server", frozenset({cup.host.pk}), 0))
    assert take_over(cup, ann).status_code == 409


def test_an_admin_resumes_it_and_names_a_host(cup):
    changes.pause(cup.start().row, cup.host.pk)
    boss, address = admin(), f"/admin/tables/tournament/{cup.row.pk}"
    assert "Resume play Name a host" in words_of(boss.get(f"{address}/change/"))
    assert "Resumed Friday" in OpenPage(boss, f"{address}/resume/").send()
    assert "Made P1" in OpenPage(boss, f"{address}/host/").send(player=cup.players[1])
    assert (cup.board.state, cup.board.host) == ("qualifying", cup.players[1])


def test_a_removed_entrants_messages_go_and_nobody_elses(cup):
    rude, polite, _ = cup.players
    for player in (rude, polite):
        cup.do(cup.start().tables[0], commands.Say(player, "Hello"))
    changes.remove(cup.writer, cup.row, rude, cup.host.pk)
    assert [message.player_id for message in ChatMessage.objects.all()] == [polite]


def test_a_removed_host_leaves_the_names_of_the_tournament_its_tables_and_its_rematch(runtime):
    cup = LocalTournament(runtime.writer, 2)
    heir = Player.objects.get(pk=cup.players[0])
    changes.join(cup.row, cup.host.pk)
    changes.hand_over(cup.start().row, heir.pk, cup.host.pk)
    changes.remove(cup.writer, cup.row, cup.host.pk, heir.pk)
    name = f"{heir.name}’s tournament"
    assert BoardCache().parts(cup.row.pk)["about"]["name"] == name
    cup.tick()
    (table,) = cup.tables
    assert Table.objects.get(pk=table).name == cup.view(table).options.name == f"{name}, table 1"
    changes.end(cup.row, heir.pk)
    assert hosting.play_again(cup.row, heir).name == name


def test_play_again_enters_those_who_are_still_there_and_a_later_removal_follows_them(cup):
    stays, gone, rude = cup.players
    presence.report(cup.start().row.pk, here=cup.players, left=[])
    presence.report(cup.row.pk, here=[], left=[gone])
    changes.end(cup.row, cup.host.pk)
    rematch = hosting.play_again(cup.row, cup.host)
    assert {each.player_id for each in rematch.entrants.all()} == {stays, rude}
    changes.remove(cup.writer, cup.row, rude, cup.host.pk)
    assert {each.player_id for each in rematch.entrants.all()} == {stays}
    with pytest.raises(Refusal, match="removed you"):
        changes.join(rematch, rude)


def test_a_result_says_how_the_next_tournament_stands_now(cup):
    boards = BoardCache()
    changes.end(cup.row, cup.host.pk)
    rematch = hosting.play_again(cup.row, cup.host)
    assert boards.parts(cup.row.pk)["about"]["next_state"] == "waiting"
    changes.end(rematch, cup.host.pk)
    assert boards.parts(cup.row.pk)["about"]["next_state"] == "finished"


def test_the_standings_file_gives_no_result_before_its_cards_have_landed(runtime, monkeypatch):
    cup = LocalTournament(runtime.writer, 2, pace="normal").start()
    began = presence.now_ms()
    cup.play_round(cup.tables[0])
    for now, rounds in ((began, 0), (began + 600_000, 1)):
        monkeypatch.setattr("tables.tournaments.boards.now_ms", lambda now=now: now)
        file = Visitor().get(f"{cup.row.get_absolute_url()}standings.json").json()
        assert [row["rounds"] for row in file["standings"]] == [rounds] * 2
