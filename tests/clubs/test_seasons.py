"""A season's table, its files, its end, and what its page costs."""

import csv
import io

import pytest
from django.db import connection
from django.db.models.signals import post_init
from django.test.utils import CaptureQueriesContext

from benchmarks.club_past import make_club_with_a_past
from tables.clubs import seasons
from tables.clubs.models import reigning_champions
from tables.clubs.results import Finish, record_night
from tables.models import Night, Season
from tests.support.clubs import add_night, begin_night, club_at
from tests.support.people import Visitor

pytestmark = pytest.mark.django_db


def test_a_night_is_recorded_once_and_gives_points_to_whoever_played(fridays):
    ann, bo, di = fridays.ann, fridays.bo, fridays.person("Di")
    night = Night.objects.get(pk=add_night(fridays.path, di.id, [ann.id, bo.id]))
    record_night(night, [Finish(each.id, 1, 0) for each in (ann, bo, fridays.cy)])
    assert bo.get(f"{fridays.path}standings.json").json() == {
        "season": 1,
        "standings": [
            {"player": di.id, "name": "Di", "place": 1, "points": 3, "nights": 1, "wins": 1},
            {"player": ann.id, "name": "Ann", "place": 2, "points": 1.5, "nights": 1, "wins": 0},
            {"player": bo.id, "name": "Bo", "place": 2, "points": 1.5, "nights": 1, "wins": 0},
        ],
    }


def test_a_night_can_be_left_out_and_put_back_until_its_season_ends(fridays):
    ann, bo, cy = fridays.ann, fridays.bo, fridays.cy
    add_night(fridays.path, ann.id, bo.id, cy.id)
    after_one = fridays.standings()
    leave_out = f"results/{add_night(fridays.path, cy.id, bo.id, ann.id)}/leave-out"
    after_two = fridays.standings()
    assert "Up 2 places" in ann.get(fridays.path).text
    for _ in range(2):
        assert "left this night out" in fridays.post(ann, leave_out)
    assert fridays.standings() == after_one != after_two
    fridays.post(ann, leave_out, **{"not": 1})
    fridays.post(ann, "end-season", season=1)
    assert "its table is final" in fridays.post(ann, leave_out)
    assert fridays.standings("?season=1") == after_two
    assert sorted(reigning_champions(club_at(fridays.path).season)) == [ann.id, cy.id]


def test_a_season_ends_once_and_only_with_points_and_no_night_on(fridays):
    ann, bo, cy = fridays.ann, fridays.bo, fridays.cy
    assert 'role="alert">Nobody has any points' in fridays.post(ann, "end-season", season=1)
    add_night(fridays.path, bo.id, ann.id, cy.id)
    night = begin_night(fridays.path)
    assert "End that first" in fridays.post(ann, "end-season", season=1)
    record_night(night, [])
    assert "Champion of season 1" in fridays.post(ann, "end-season", season=1)
    add_night(fridays.path, cy.id, ann.id, bo.id)
    fridays.post(ann, "end-season", season=1)
    fridays.post(ann, "remove", player=bo.id)
    assert Season.objects.count() == 2
    assert reigning_champions(club_at(fridays.path).season) == [bo.id]
    assert fridays.points() == {cy.id: 3, ann.id: 2}


def test_a_season_whose_end_is_interrupted_goes_on(fridays, monkeypatch):
    add_night(fridays.path, fridays.ann.id, fridays.bo.id, fridays.cy.id)
    save = Season.save

    def die_at_the_next(season, **options):
        if season.number == 2:
            raise SystemExit
        save(season, **options)

    monkeypatch.setattr(Season, "save", die_at_the_next)
    with pytest.raises(SystemExit):
        seasons.end_season(club_at(fridays.path), 1)
    assert club_at(fridays.path).season.number == 1


def test_names_stay_text_in_the_spreadsheet(fridays):
    odd = fridays.person('=1+1,"x"')
    add_night(fridays.path, odd.id, [fridays.ann.id, fridays.bo.id])
    answer = fridays.bo.get(f"{fridays.path}standings.csv")
    assert "fridays-season-1.csv" in answer["Content-Disposition"]
    assert list(csv.reader(io.StringIO(answer.content.decode("utf-8-sig"))))[:3] == [
        ["place", "name", "points", "nights", "wins"],
        ["1", '\'=1+1,"x"', "3.0", "1", "1"],
        ["2", "Ann", "1.5", "1", "0"],
    ]
    for season in ("2", "x", "9" * 30):
        assert fridays.bo.get(f"{fridays.path}standings.csv?season={season}").status_code == 404


@pytest.mark.slow
def test_the_page_reads_no_more_of_a_large_old_club_than_of_a_small_young_one():
    def cost(**size):
        club, last = make_club_with_a_past(**size)
        reader, rows = Visitor(), []
        reader.force_login(last)

        def count(instance, **_):
            rows.append(instance)

        post_init.connect(count)
        with CaptureQueriesContext(connection) as queries:
            page = reader.get(club.get_absolute_url()).text
        post_init.disconnect(count)
        assert 'aria-current="true"' in page
        return len(queries), len(rows)

    assert cost(members=20, nights=8, seasons=7) == cost(members=60, nights=24, seasons=12)
