import csv
from math import floor
from pathlib import Path

import pytest

from tables.engine.blackjack.actions import Action
from tables.engine.blackjack.counting import words
from tables.engine.blackjack.counting.judgement import judge_by_count
from tables.engine.blackjack.counting.systems import HI_LO, SYSTEMS, find_system
from tables.engine.blackjack.counting.worth import by_worth
from tables.engine.blackjack.hand import POINTS
from tables.engine.blackjack.odds.analyser import analyse_shoe, house_edge_pct
from tables.engine.blackjack.odds.coach import advise
from tables.engine.blackjack.odds.holdings import fresh_shoe, points_name
from tables.engine.blackjack.odds.judgement import Verdict
from tables.engine.blackjack.odds.unseen import unseen_after
from tables.engine.blackjack.rules import Rules
from tables.engine.cards import DECK, Card
from tables.templatetags.counting import signed
from tests.support.odds import analysis_of, indices_of

REFERENCE = Path(__file__).parent.parent / "data" / "odds" / "indices.csv"
SIX_DECKS = Rules()
UNUSUAL = Rules(decks=2, dealer_rule="H17", surrender="early", double_on="10-11", max_hands=1)
TURN = (Action.HIT, Action.STAND)
INSURANCE = (Action.INSURE, Action.DECLINE)


def cards(ranks):
    return [Card(f"{rank}S") for rank in ranks.split(",")]


def three_decks_at(running_count):
    """Half of a six-deck shoe, with a Hi-Lo running count that is a multiple of 10."""
    step = running_count // 10
    return (12 + step, *[12 - step] * 5, 12, 12, 12, 48 + 4 * step)


def judged(hand, upcard, unseen, legal=None, rules=SIX_DECKS, system="hi-lo"):
    indices = indices_of(rules)[system]
    count = indices.system.count_of(unseen)
    return judge_by_count(analysis_of(rules), indices, count, cards(hand), *cards(upcard), legal)


def test_hi_lo_agrees_with_the_published_indices_to_within_one():
    found = {
        (index.hand, points_name(index.upcard), index.at_or_above, index.below): index.count
        for index in [*by_worth(indices_of(SIX_DECKS)["hi-lo"], SIX_DECKS)][:25]
    }
    published = {
        (row["hand"].replace("-", ","), row["upcard"], row["at_or_above"], row["below"]): int(
            row["true_count"]
        )
        for row in csv.DictReader(REFERENCE.read_text().splitlines())
    }
    assert len(published) == 18
    assert {play: found.get(play) for play in published} == pytest.approx(published, abs=1)


def test_insurance_is_worth_most_and_is_left_out_where_there_is_none():
    indices = indices_of(SIX_DECKS)["hi-lo"]
    first, second, *rest = by_worth(indices, SIX_DECKS)
    assert (str(words.situation(first)), str(words.rule(first))) == (
        "Insurance",
        "insure at +3 or more",
    )
    assert (str(words.situation(second)), str(words.rule(second))) == (
        "16 v 10",
        "stand at 0 or more",
    )
    assert [*by_worth(indices, Rules(insurance=False))] == [second, *rest]


@pytest.mark.parametrize("key", SYSTEMS)
def test_a_balanced_count_returns_to_zero_and_ko_ends_on_four(key):
    system = SYSTEMS[key]
    for decks in (1, 6):
        start, end = (4 - 4 * decks, 4) if key == "ko" else (0, 0)
        assert system.start(decks) == start
        assert start + sum(system.tags_by_rank[card.rank] for card in DECK * decks) == end
        assert system.running_count(unseen_after(decks, DECK * decks)) == end
        assert system.true_count(fresh_shoe(decks)) == 0
    assert find_system(f" {system.name.upper()} ") is system


def test_a_true_count_is_the_running_count_for_each_deck_unseen():
    unseen = unseen_after(1, [card for card in DECK if POINTS[card] in (2, 3)][:6] + cards("8,9"))
    assert (HI_LO.running_count(unseen), HI_LO.true_count(unseen)) == (6, 7.1)


def unseen_at(running_count, cards_left):
    """Part of a six-deck shoe, with this Hi-Lo count."""
    low = (cards_left - running_count) // 3
    tens = low + running_count
    return (0, low, 0, 0, 0, 0, cards_left - low - tens, 0, 0, tens)


@pytest.mark.parametrize(
    ("cards_left", "shown", "play"), [(158, "+3.0", "insure"), (159, "+2.9", "decline")]
)
def test_the_true_count_that_is_shown_is_the_one_that_is_judged(cards_left, shown, play):
    unseen = unseen_at(9, cards_left)  # 2.96 and 2.94, and the index is +3
    assert signed(HI_LO.true_count(unseen), 1) == shown
    assert judged("9,8", "A", unseen, INSURANCE).chart == play


def test_a_true_count_from_a_half_deck_estimate_is_right_however_it_is_made_whole():
    for cards_left in range(30, 300):
        decks = round(cards_left / 26) / 2
        for running in range(-12, 13):
            unseen = unseen_at(running, cards_left)
            for whole in (floor, int, round):
                assert HI_LO.is_fair_estimate(whole(running / decks), unseen)
    assert [n for n in range(-9, 9) if HI_LO.is_fair_estimate(n, unseen_at(9, 156))] == [2, 3, 4]


def test_ko_is_played_by_its_running_count():
    insurance = next(iter(by_worth(indices_of(SIX_DECKS)["ko"], SIX_DECKS)))
    for count, play in ((insurance.count - 1, Action.DECLINE), (insurance.count, Action.INSURE)):
        unseen = unseen_after(6, (cards("2,3,4,5,6,7") * 9)[: count + 20])
        assert judged("9,8", "A", unseen, INSURANCE, system="ko").chart is play


@pytest.mark.parametrize(
    ("hand", "upcard", "chart"),
    [("10,3", "4", "stand"), ("10,2", "6", "stand"), ("6,4", "9", "double")],
)
def test_kos_low_start_is_not_taken_for_a_poor_shoe(hand, upcard, chart):
    fresh = unseen_after(6, cards(f"{hand},{upcard}"))
    judgement = judged(hand, upcard, fresh, system="ko")
    assert (judgement.chart, judgement.advice.best, judgement.departure) == (chart, chart, None)
    assert judgement.cost(Action.HIT).verdict is Verdict.BEST, "The printed index says to hit."

    judgement = judged(hand, upcard, three_decks_at(-20), system="ko")
    assert judgement.advice.best is Action.HIT
    assert str(judgement.departure.words).startswith("hit below")


def test_the_counts_estimate_is_close_to_the_exact_edge_of_a_typical_shoe():
    shoe = (26, *[22] * 5, 24, 24, 24, 104)
    estimate = indices_of(SIX_DECKS)["hi-lo"].estimate_pct(HI_LO.true_count(shoe))
    assert estimate == pytest.approx(house_edge_pct(SIX_DECKS, shoe), abs=0.1)
    assert estimate < -1


@pytest.mark.parametrize(
    ("hand", "upcard", "legal", "running_count", "right", "wrong", "departure"),
    [
        ("10,6", "10", None, 10, "stand", "hit", "stand at 0 or more"),
        ("10,6", "10", None, -10, "hit", "stand", None),
        ("10,2,3", "10", TURN, 20, "stand", "hit", "stand at +4 or more"),
        ("10,3", "2", None, -10, "hit", "stand", "hit below −1"),
        ("K,Q", "6", None, 20, "split", "stand", "split at +4 or more"),
        ("K,Q", "6", None, 10, "stand", "split", None),
        ("5,5", "10", None, 20, "double", "hit", "double at +4 or more"),
        ("6,4", "10", TURN, 20, "hit", "stand", None),
        ("8,8", "10", TURN, 10, "stand", "hit", "stand at 0 or more"),
        ("9,8", "A", INSURANCE, 20, "insure", "decline", "insure at +3 or more"),
        ("9,8", "A", INSURANCE, 0, "decline", "insure", None),
        ("2,2", "9", TURN, 20, "hit", "stand", None),
    ],
)
def test_a_counter_is_judged_by_the_indices(
    hand, upcard, legal, running_count, right, wrong, departure
):
    judgement = judged(hand, upcard, three_decks_at(running_count), legal)
    assert judgement.chart == judgement.advice.best == right
    assert judgement.cost(Action(right)).verdict is Verdict.BEST
    assert judgement.cost(Action(wrong)).verdict is Verdict.MISTAKE
    assert (judgement.departure and str(judgement.departure.words)) == departure


@pytest.mark.slow
def test_other_rules_get_indices_of_their_own_that_exact_shoes_bear_out():
    listed = indices_of(UNUSUAL)["zen"].listed(UNUSUAL)
    plays = {(index.hand, play) for index in listed for play in (index.at_or_above, index.below)}
    assert {hand for hand, play in plays if play is Action.DOUBLE} <= {"10", "11"}
    assert all(play is not Action.SPLIT for _, play in plays)

    offer = (Action.SURRENDER, Action.DECLINE)
    for tilt, play in ((1, Action.SURRENDER), (-1, Action.DECLINE)):
        shoe = (8 + tilt, *[8 - tilt] * 5, 8, 8, 8, 32 + 4 * tilt)
        exact = advise(analyse_shoe(UNUSUAL, shoe), cards("8,6"), Card("KS"), offer)
        unseen = [left - (points in (6, 8, 10)) for points, left in enumerate(shoe, start=1)]
        counted = judged("8,6", "K", unseen, offer, UNUSUAL).advice
        assert counted.best is exact.best is play
        assert counted.values == pytest.approx(exact.values, abs=0.015)
