"""What a round's result is put down to."""

from itertools import islice

import pytest

from benchmarks.chance import share_covered
from benchmarks.dealt import deal_rounds
from tables.engine.blackjack.odds.grades import grade_round
from tables.engine.blackjack.replay import replay_round
from tables.engine.blackjack.rules import Rules
from tables.engine.table import commands
from tables.models import Habit
from tests.support.engine import Felt
from tests.support.odds import analysis_of


def graded(cards, *actions, pays=None, **seat):
    record = replay_round(
        {
            "rules": {
                "perfect_pairs": True,
                "twenty_one_plus_three": True,
                "penetration": 0,
                "side_pays": pays or {},
            },
            "seats": [{"bet": 100, **seat}],
            "cards": cards,
            "actions": [f"1 {action}" for action in actions],
        }
    )
    return grade_round(record, analysis_of(Rules())).seats[0]


def test_perfect_play_expects_to_lose_the_edge_of_each_bet():
    side_bets = {"perfect_pairs": 10, "twenty_one_plus_three": 20}
    tally = graded("KS 9H QS 9D", "stand", side_bets=side_bets).tally

    assert tally.bet == 130_00
    assert -tally.expected == pytest.approx(100 * 0.403 + 10 * 6.11 + 20 * 4.62, abs=0.2)
    assert (tally.mistakes, tally.decisions, tally.best_decisions) == (0, 1, 1)


def test_a_side_bet_is_expected_to_pay_by_the_tables_own_figures():
    usual, ours = (
        graded("KS 9H QS 9D", "stand", pays=pays, side_bets={"perfect_pairs": 10}).tally
        for pays in (None, {"perfect_pairs": {"perfect_pair": 30}})
    )
    assert ours.expected - usual.expected == pytest.approx(10_00 * 5 * 5 / 311)
    assert ours.variance > usual.variance


def test_a_mistake_costs_the_same_whether_or_not_the_hand_wins():
    won = graded("6S 6H 5S 10D KD", "stand").tally
    lost = graded("6S 6H 5S 10D 4D", "stand").tally

    assert (won.net, lost.net) == (100_00, -100_00)
    # Doubling 11 against a 6 wins about 0.68 of the bet, and standing loses about 0.15.
    assert won.mistakes == lost.mistakes == pytest.approx(83_00, abs=1_00)


def test_not_doubling_is_no_mistake_without_the_chips_for_it():
    assert graded("6S 6H 5S 10D KD 2C", "hit", stack=150).tally.mistakes == 0


@pytest.mark.parametrize(
    ("cards", "actions", "words", "better"),
    [
        ("10S KH 6S 9D", ["stand"], "Standing on 16 against a 10", "hit"),
        ("AS 8H 6S 9D", ["stand"], "Standing on soft 17 against an 8", "hit"),
        ("AS 7H AD KD", ["stand"], "Standing on a pair of aces against a 7", "split"),
        ("5S 6H 5D KD AC 2C", ["hit"], "Hitting a pair of 5s against a 6", "double"),
        ("KS 6H QS KD AC AH 2C", ["split"], "Splitting a pair of 10s against a 6", "stand"),
        ("KS AH 9S 6D 2C", ["decline", "double"], "Doubling on 19 against an ace", "stand"),
        ("10S 4H 2S KD KC", ["double"], "Doubling on 12 against a 4", "stand"),
        ("KS AH 9S 6D", ["insure", "stand"], "Taking insurance", "decline"),
    ],
)
def test_a_mistake_is_named_in_plain_words(cards, actions, words, better):
    ((_, mistake, _),) = graded(cards, *actions).costs
    assert (str(Habit(**mistake._asdict())), mistake.better) == (words, better)


@pytest.mark.parametrize("go", [Felt.wait, lambda felt: felt.do(commands.Leave(1))])
def test_what_the_clock_or_leaving_decides_is_not_the_players_decision(go):
    felt = Felt(cards="6S 6H 5S 10D 4D")
    felt.bet(1, chips=100)
    (seat,) = grade_round(go(felt).record, analysis_of(Rules())).seats

    assert (seat.tally.decisions, seat.tally.mistakes, seat.costs) == (0, 0, [])
    # The table hits 11 against a 6, which wins half as much as doubling does.
    assert seat.tally.lapses == pytest.approx(34_00, abs=1_00)


@pytest.mark.slow
def test_a_full_tables_range_covers_real_play_only_by_allowing_for_the_shared_dealer():
    records = islice(deal_rounds(Rules(), analysis_of(Rules()), [10] * 7, slips=0.1), 1500)
    grades = [grade_round(record, analysis_of(Rules())) for record in records]
    as_if_apart = [
        grade.tally._replace(variance=sum(seat.tally.variance for seat in grade.seats))
        for grade in grades
    ]

    assert 0.92 < share_covered([grade.tally for grade in grades], stretch=5) < 0.98
    assert share_covered(as_if_apart, stretch=5) < 0.8
