"""A club's points and places."""

from hypothesis import given
from hypothesis import strategies as st

from tables.engine.season import SeasonRow, half_points, standings, without_gaps

ANN, BO, CY, DI = PEOPLE = range(4)
EVERYONE = range(8)
nights = st.dictionaries(st.sampled_from(EVERYONE), st.integers(-2, 6))
seasons = st.lists(nights, max_size=6)


def test_a_night_gives_a_point_for_playing_one_for_each_beaten_and_half_for_each_tie():
    assert half_points({ANN: 1, BO: 2, CY: 2, DI: 4}) == {ANN: 8, BO: 5, CY: 5, DI: 2}


def test_a_night_for_two_counts_for_nothing():
    assert standings([{ANN: 1, BO: 2}], PEOPLE) == []


def test_wins_part_those_level_on_points_and_equals_share_a_place():
    first, second = {ANN: 1, BO: 2, CY: 3}, {CY: 1, BO: 2, ANN: 3}
    assert standings([first, second, {ANN: 1, DI: 2}], PEOPLE) == [
        SeasonRow(ANN, place=1, half_points=8, nights=2, wins=1, moved=0),
        SeasonRow(CY, place=1, half_points=8, nights=2, wins=1, moved=2),
        SeasonRow(BO, place=3, half_points=8, nights=2, wins=0, moved=-1),
    ]


@given(nights.filter(lambda night: len(night) >= 3))
def test_each_pair_shares_one_point_however_the_night_went(night):
    earned, count = half_points(night), len(night)
    assert sum(earned.values()) == 2 * count + count * (count - 1)
    assert all((earned[a] > earned[b]) == (night[a] < night[b]) for a in night for b in night)
    assert half_points(without_gaps(night)) == earned


@given(seasons)
def test_the_table_is_the_sum_of_its_nights_and_a_place_counts_those_ahead(season):
    counted = [night for night in season if len(night) >= 3]
    table = standings(season, EVERYONE)
    assert {row.person for row in table} == {person for night in counted for person in night}
    assert [row.place for row in table] == sorted(row.place for row in table)
    for row in table:
        theirs = [(night[row.person], night.values()) for night in counted if row.person in night]
        assert row.nights == len(theirs)
        assert row.wins == sum(own == min(places) for own, places in theirs)
        assert row.half_points == sum(
            1 + sum(2 * (place > own) + (place == own) for place in places)
            for own, places in theirs
        )
        ahead = [
            each for each in table if (each.half_points, each.wins) > (row.half_points, row.wins)
        ]
        assert row.place == len(ahead) + 1


@given(seasons, nights.filter(lambda night: len(night) >= 3))
def test_a_move_is_the_change_of_place_on_the_last_night_that_counted(season, last):
    before = {row.person: row.place for row in standings(season, EVERYONE)}
    for row in standings([*season, last, {ANN: 1}], EVERYONE):
        assert row.moved == (before[row.person] - row.place if row.person in before else None)


@given(seasons, st.sets(st.sampled_from(EVERYONE)))
def test_nobodys_points_depend_on_who_is_listed_or_on_the_order_of_nights(season, listed):
    def totals(table):
        return {row.person: row[2:5] for row in table if row.person in listed}

    assert totals(standings(season[::-1], listed)) == totals(standings(season, EVERYONE))
