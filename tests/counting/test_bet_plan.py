"""A practice table's ramp and bankroll, and how bets are judged against them."""

import re
from types import SimpleNamespace

import pytest

from tables.engine.blackjack.counting.bets import judge_bet
from tables.engine.blackjack.counting.ramp import Ramp
from tables.engine.blackjack.rules import Rules
from tables.engine.table import commands
from tests.counting.test_at_the_table import SMALL_CARDS, Learner
from tests.support.odds import indices_of

pytestmark = pytest.mark.django_db(transaction=True)
LEVEL_CARDS = "9S 9H 9D 8S"


def plan(learner, ramp, bankroll=10_000):
    return learner.browser.post(f"{learner.url}count/plan/", {"ramp": ramp, "bankroll": bankroll})


@pytest.fixture
def ann(runtime):
    learner = Learner(runtime, min_bet=10, max_bet=100)
    plan(learner, "2:4, 3:20")
    learner.do(commands.ResetChips(learner.table.host_id))
    return learner


def on_the_bet(learner, cards, chips, **how):
    learner.play(cards, chips=chips, **how)
    return learner.get("coach/?made")["bet"]


def edge_at(true_count):
    return -indices_of(Rules())["hi-lo"].estimate_pct(true_count) / 100


def test_the_table_takes_the_bankroll_and_plans_no_bet_above_its_limit(ann):
    assert ann.view.seats[0].stack == 10_000_00
    assert ann.get("count/")["plan"] == {
        "ramp": "2:4,3:20",
        "bet": 10_00,
        "steps": ["Start at 10.", "From a count of +2, bet 40.", "From a count of +3, bet 100."],
    }


@pytest.mark.slow
def test_the_coach_and_the_review_put_the_same_cost_on_each_departure(ann):
    over = on_the_bet(ann, SMALL_CARDS, 100)
    assert over["cost"] == round(-90_00 * edge_at(0)) > 0
    assert over["text"].startswith(
        "Coach: at a count of 0.0 your plan bets 10, not 100. It cost 0."
    )
    assert over["brief"] == f"Betting 100, not 10, cost {over['cost'] / 100:g}."
    on_plan = on_the_bet(ann, "2H 3H 4D 5H  6H 4C", 10)
    assert on_plan == {"text": "", "brief": "", "planned": 10_00, "cost": 0}
    assert ann.get("count/")["plan"]["bet"] == 40_00
    under = on_the_bet(ann, LEVEL_CARDS, 10)
    assert (under["planned"], under["cost"]) == (40_00, round(30_00 * edge_at(2.1)))
    risky = on_the_bet(ann, "9C 9C 9C 8H", 100, last=True)
    assert "but adds risk" in risky["text"]
    assert risky["brief"] == "Plan: bet 40, not 100."

    html = ann.get("count/review/")["html"]
    words = " ".join(re.sub("<[^>]+>", " ", html).split())
    assert "You kept to your plan in 1 of 4 rounds" in words
    assert f"Departing from it cost {(over['cost'] + under['cost']) / 100:g} chips" in words
    assert f"3 +2.1 40 10 {under['cost'] / 100:g} 4 +2.1 40 100 More risk" in words


@pytest.mark.parametrize(
    ("cards_left", "bet", "stack", "followed"),
    [(166, 10, 900, True), (166, 40, 900, True), (172, 40, 900, False), (150, 10, 900, False),
     (150, 25, 25, True)],
)  # fmt: skip
def test_a_count_made_by_eye_or_a_short_stack_is_no_departure(cards_left, bet, stack, followed):
    """A running count of +6 with 166 cards left is +1.9, but by eye it is 6 over three decks."""
    unseen = (10, 10, 10, 10, 10, 10, cards_left - 126, 10, 10, 46)
    spot = SimpleNamespace(player=1, bet=bet * 100, stack_before=stack * 100)
    record = SimpleNamespace(rules=Rules(min_bet=10), result=SimpleNamespace(seats=[spot]))
    judged = judge_bet(Ramp.parse("2:4"), indices_of(Rules())["hi-lo"], record, 1, unseen)
    assert judged.followed is followed


def test_a_bet_is_judged_by_the_ramp_that_it_was_made_under(ann):
    ann.deal(LEVEL_CARDS, chips=10)
    plan(ann, "0:5")
    assert ann.get("coach/?made")["bet"]["planned"] == 10_00
    ann.act()
    assert on_the_bet(ann, LEVEL_CARDS, 10)["planned"] == 50_00


def test_a_ramp_lasts_until_the_system_changes_or_it_is_emptied(ann):
    for system, has_plan in (("hi-lo", True), ("ko", False)):
        ann.browser.post(f"{ann.url}count/system/", {"system": system})
        assert bool(ann.get("count/")["plan"]) is has_plan
    plan(ann, "-4:2")
    plan(ann, " ")
    ann.play(LEVEL_CARDS)
    assert "bet" not in ann.get("coach/?made")


@pytest.mark.parametrize(
    ("ramp", "bankroll", "cause"),
    [("2-4", 500, "This is not a step: 2-4"), ("2:4", 9, "from 10 to"), ("2:4", "", "empty")],
)
def test_a_bad_plan_is_refused_with_its_cause_and_the_old_one_stands(ann, ramp, bankroll, cause):
    refused = plan(ann, ramp, bankroll)
    assert (refused.status_code, cause in refused.text) == (400, True)
    assert ann.get("count/")["plan"]["ramp"] == "2:4,3:20"


def test_the_indices_are_ranked_for_the_learners_own_ramp(ann):
    assert "4× from +2 and 20× from +3" in ann.browser.get("/indices/").text
    assert "8× from +8" in ann.browser.get("/indices/?ramp=").text
