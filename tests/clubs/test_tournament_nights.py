"""A night that is a tournament."""

import pytest

from tables.engine import Refusal
from tables.models import Club, Night, Table, Tournament
from tables.tournaments import changes, presence
from tables.tournaments.pages.board_cache import BoardCache
from tests.clubs.conftest import Fridays
from tests.support.local_tournament import LocalTournament
from tests.support.people import all_at_once
from tests.support.remote.shoes import stack_shoe

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def club(runtime):
    return Fridays()


def start(club, who=None, **fields):
    return (who or club.ann).post("/tournaments/new/", {"club": club.path.split("/")[2], **fields})


def driven(runtime, *entrants):
    """The latest tournament, with these people in it, started."""
    cup = LocalTournament.of(runtime.writer, Tournament.objects.first())
    for each in entrants:
        each.post(f"{cup.row.get_absolute_url()}join/")
    return cup.start()


def play_one_round(cup):
    """The three hold 20, 19 and 18 against the dealer's 19. Gives their ids in that order."""
    stack_shoe(Table.objects.last().slug, "KS KH KD KC QS 9H 8D 9C")
    cup.play_stage()
    return [each.player for each in cup.board.standings]


def test_it_counts_as_it_finishes_and_its_link_lets_nobody_into_the_club(club, runtime):
    path, di = start(club, rounds=1, pace="instant").url, club.person("Di")
    cup = driven(runtime, club.ann, club.bo, di)
    first, second, third = play_one_round(cup)
    assert club.points() == {first: 3, second: 2, third: 1}
    assert di.get(f"{path}club/").status_code == 403
    assert club.path not in di.get(path).text
    assert club.bo.get(f"{path}club/").url == f"{club.path}results/{Night.objects.get().pk}/"
    changes.end(cup.row, club.ann.id)
    changes.advance(cup.row.pk)
    with pytest.raises(Refusal, match="counts for a club"):
        changes.remove(runtime.writer, cup.row, di.id, by=club.ann.id)
    assert [each.player for each in cup.board.standings] == [first, second, third]
    assert club.points() == {first: 3, second: 2, third: 1}


def test_bots_and_those_who_never_played_are_not_in_its_result(club, runtime):
    start(club, rounds=1, bots=1, pace="instant")
    cup = driven(runtime, club.ann, club.bo, club.cy)
    changes.leave(cup.row, club.cy.id)
    cup.play_stage()
    assert len(cup.board.standings) == 4
    played = Night.objects.get().results.values_list("member__player", flat=True)
    assert (set(played), club.points()) == ({club.ann.id, club.bo.id}, {})
    assert set(BoardCache().parts(cup.row.pk)["about"]["cannot_remove"]) == set(played)


def test_only_an_organiser_starts_one_and_pressing_twice_starts_one(club):
    assert start(club, club.bo).status_code == 403
    assert club.ann.post("/tournaments/new/", {"club": "x"}).status_code == 404
    answers = all_at_once(lambda: start(club, join=1), lambda: start(club, join=1))
    row = Tournament.objects.get()
    assert {each.url for each in answers} == {row.get_absolute_url()}
    assert (row.name, row.entrants.get().player_id) == ("Night 1", club.ann.id)
    assert "A night is on" in club.post(club.ann, "tables")


def test_one_tap_repeats_the_last_settings_but_not_the_name(club, runtime):
    assert 'name="format" value="party"' in club.ann.get(club.path).text
    start(club, name="week 1", rounds=1, minutes=9, min_bet=25, knock_outs="on", pace="instant")
    last = driven(runtime, club.ann, club.bo, club.cy)
    play_one_round(last)
    assert 'name="minutes" value="9"' in club.ann.get(f"{club.path}tournament/").text
    assert 'name="format" value=""' in club.ann.get(club.path).text
    start(club, format="")
    new = Tournament.objects.first()
    assert (new.name, new.format, new.rules) == ("Night 2", last.row.format, last.row.rules)
    club.post(club.ann, "end-night", night=last.row.night.pk)  # from an old page
    assert Club.objects.get().night == new.night
    club.post(club.ann, "end-night", night=new.night.pk)
    start(club, whole_form=1, minutes="")
    newest = Tournament.objects.first()
    assert (newest.name, newest.minutes) == ("Night 2", None)


def test_play_again_is_the_next_night_without_anyone_whom_the_club_has_removed(club, runtime):
    path = start(club, name="week 1", rounds=1, pace="instant").url
    cup = driven(runtime, club.ann, club.bo, club.cy)
    play_one_round(cup)
    presence.report(cup.row.pk, here=[club.bo.id, club.cy.id], left=[])
    club.post(club.ann, "remove", player=club.cy.id)
    again = club.ann.post(f"{path}again/").url
    row = Club.objects.get().night.tournament
    assert (row.get_absolute_url(), row.name) == (again, "Night 2")
    assert "removed you" in club.cy.post(f"{again}join/", follow=True).text
    club.post(club.ann, "remove", player=club.bo.id)
    assert [each.player_id for each in row.entrants.all()] == [club.ann.id]


def test_a_host_who_is_no_organiser_plays_again_outside_the_club(club, runtime):
    path = start(club, rounds=1, pace="instant").url
    cup = driven(runtime, club.ann, club.bo, club.cy)
    play_one_round(cup)
    changes.hand_over(cup.row, club.bo.id, club.ann.id)
    assert club.bo.post(f"{path}again/").url != path
    assert Club.objects.get().night is None
    assert Tournament.objects.first().name == "Bo’s tournament"


def test_a_finished_tournament_becomes_one_club_with_its_people_and_its_result(runtime):
    hana, *people = map(Fridays.person, ("Hana", "Ann", "Bo", "Cy"))
    path = hana.post("/tournaments/new/", {"rounds": 1, "pace": "instant"}).url
    cup = driven(runtime, *people)

    def make(name):
        return hana.post(f"{path}make-club/", {"name": name}, follow=True)

    assert "has not finished yet" in make("Fridays").text
    first, second, third = play_one_round(cup)
    assert "Type a name" in make(" ").text
    assert make("Fridays").redirect_chain == make("Again").redirect_chain
    club = Club.objects.get()
    rows = people[0].get(f"{club.get_absolute_url()}standings.json").json()["standings"]
    assert {row["player"]: row["points"] for row in rows} == {first: 3, second: 2, third: 1}
    assert (club.name, club.members.get(is_organiser=True).player_id) == ("Fridays", hana.id)
