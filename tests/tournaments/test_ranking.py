"""Seating, places and the cut. A scorecard is written as its stacks, in chips."""

import random
from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from tables.engine.table.scoresheet import Exit, Scorecard
from tables.engine.tournament.ranking import cut, rank
from tables.engine.tournament.seating import draw_tables


def card(*stacks, exit=None, missed=0):
    return Scorecard(tuple(stack * 100 for stack in stacks), missed, exit)


def out(*stacks, **fields):
    return card(*stacks, exit=Exit.SHORT, **fields)


def draws(seed):
    return random.Random(seed).randrange


def test_every_field_is_drawn_to_as_few_and_as_even_tables_of_five_as_can_be():
    for entrants in range(2, 201):
        tables = draw_tables(range(entrants), draws(entrants))
        sizes = [len(table.players) for table in tables]
        assert sorted(p for table in tables for p in table.players) == list(range(entrants))
        assert max(sizes) <= min(5, min(sizes) + 1)
        assert (len(tables) - 1) * 5 < entrants
        assert all(table.button in table.players for table in tables)


def test_anyone_may_share_a_table_and_have_its_button():
    fields = [draw_tables(range(6), draws(seed)) for seed in range(300)]
    assert len({frozenset(tables[0].players) for tables in fields}) == 20
    assert {tables[0].players.index(tables[0].button) for tables in fields} == {0, 1, 2}


def test_most_chips_come_first_and_equals_share_a_place():
    cards = {1: card(100, 90), 2: card(100, 120), 3: card(100, 120), 4: card(100, 130)}
    assert rank(cards, {}) == [(4, 1), (2, 2), (3, 2), (1, 4)]


def test_those_who_are_out_rank_by_who_lasted_and_then_by_their_stack_before_that_round():
    cards = {
        1: out(100, 5),
        2: out(100, 50, 0),
        3: out(100, 80, 0),
        4: out(100, 50, 5),
        5: card(100, 50, 10),
        6: out(100, 0, missed=2),
        7: card(100, 900, exit=Exit.LEFT),
        8: card(100, exit=Exit.REMOVED),
    }
    assert dict(rank(cards, {})) == {5: 1, 6: 2, 3: 3, 2: 4, 4: 4, 1: 6, 7: 6, 8: 8}


def test_a_finalist_who_goes_out_ranks_above_everyone_who_missed_the_final():
    qualifying = {1: card(100, 150), 2: card(100, 300), 3: card(100, 200)}
    assert rank(qualifying, {2: out(100, 0), 3: card(100, 150)}) == [(3, 1), (2, 2), (1, 3)]


def test_a_tie_for_the_last_seat_goes_to_whoever_was_ahead_most_recently():
    cards = {1: card(100, 150, 110, 120), 2: card(100, 90, 130, 120), 3: card(100, 100, 100, 200)}
    assert all(cut(cards, 2, draws(seed)) == {3: None, 2: "recent"} for seed in range(10))


def test_a_tie_that_nothing_breaks_goes_to_a_fair_draw():
    cards = {1: card(100, 110), 2: card(100, 110), 3: card(100, 110), 4: card(100, 200)}
    cuts = [cut(cards, 2, draws(seed)) for seed in range(300)]
    winners = Counter(p for through in cuts for p, tie in through.items() if tie == "draw")
    assert winners.keys() == {1, 2, 3}
    assert winners.total() == 300
    assert min(winners.values()) > 70


scorecards = st.builds(
    lambda stacks, missed, exit: card(3, *stacks, missed=missed if stacks else 0, exit=exit),
    st.lists(st.integers(1, 4), max_size=3),
    st.integers(0, 1),
    st.sampled_from([None, None, None, *Exit]),
)


@given(st.lists(scorecards, min_size=2, max_size=12), st.integers(2, 7), st.integers())
def test_the_cut_takes_the_best_placed_of_those_who_are_still_in(field, seats, seed):
    cards = dict(enumerate(field))
    through, places = cut(cards, seats, draws(seed)), dict(rank(cards, {}))
    still_in = {player for player in cards if cards[player].exit is None}
    assert through.keys() <= still_in
    assert len(through) == min(seats, len(still_in))
    for player, tie in through.items():
        beaten = [places[other] for other in still_in - through.keys()]
        assert all(places[player] <= place for place in beaten)
        assert bool(tie) == (places[player] in beaten)
