"""The planner, on short runs of the real simulator."""

import re
import threading
from urllib.parse import parse_qsl

import pytest
from msgspec import msgpack

from tables.engine.blackjack.counting.outlook import Outlook
from tables.engine.blackjack.counting.ramp import Ramp
from tables.engine.blackjack.counting.run import Run
from tables.engine.blackjack.rules import Rules
from tables.models import Table
from tables.odds import cache
from tables.odds.cache import visitors
from tables.odds.counts import plan_at
from tables.odds.worker import analyse_in_child
from tables.odds.worker.run_order import RunOrder
from tests.support.odds import analysis_of, indices_of, run_of
from tests.support.people import Visitor, guest
from tests.support.services import wait_until

pytestmark = pytest.mark.django_db


def ask(query="", visitor=None):
    return (visitor or Visitor()).get(f"/planner/figures/?decks=6&{query}").json()


def words(answer, part="figures"):
    return " ".join(re.sub("<[^>]+>", "", answer["html"][part]).split())


def bets(answer):
    return [int(bet) for bet in re.findall(r'<input [^>]*value="(\d+)"', answer["html"]["bets"])]


def order(**rules):
    return RunOrder(Rules(**rules), indices_of(Rules())["hi-lo"])


def test_the_figures_are_those_of_the_run_in_the_players_money_and_pace():
    answer = ask("min_bet=25&max_bet=500&bankroll=40000&rounds_per_hour=80&ramp=2:4,4:12")
    outlook = Outlook.of(run_of(order()), Ramp.parse("2:4,4:12"))
    assert f"Win an hour +{outlook.win.value * 80 * 25:.0f} On average. (+" in words(answer)
    assert f"Swing an hour ±{outlook.deviation_in(80) * 25:.0f} " in words(answer)
    assert f"Risk of ruin {outlook.risk_of_ruin(1600).value:.1%}" in words(answer)
    assert f"Average bet{outlook.average_bet * 25:.2f} ± 0." in words(answer)
    assert set(bets(answer)) == {25, 100, 300}


def test_a_larger_bankroll_is_told_to_bet_more_and_a_small_one_is_warned():
    small, large = ask("bankroll=1000"), ask("bankroll=100000")
    assert "too risky for your bankroll" in words(small)
    assert "These bets win about" in words(large)
    assert sum(bets(small)) < sum(bets(large))
    assert (min(bets(large)), max(bets(large))) == (10, 150)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("query", "why"),
    [("max_bet=10", "No way of betting from 10 to 10 wins"), ("penetration=0", "nothing to count")],
)
def test_a_game_that_cannot_be_beaten_is_called_so(query, why):
    answer = ask(query)
    assert words(answer).startswith("This game cannot be beaten.")
    assert why in words(answer)
    assert "Risk of ruin 100%" in words(answer)
    assert set(bets(answer)) == {10}


def test_losing_bets_are_not_blamed_on_the_game():
    assert "can be beaten, but not with these bets" in words(ask("ramp=flat"))


def test_typed_bets_become_a_ramp_and_its_address_gives_the_same_plan_in_any_language():
    typed = ask("numbers_in=de&bankroll=12.500&min_bet=20&bet_1=20&bet_2=50&bet_3=50&bet_4=150")
    assert typed["ramp"] == "2:2.5,4:7.5"
    assert dict(parse_qsl(typed["query"]))["bankroll"] == "12500"
    assert Visitor().get(f"/planner/figures/?{typed['query']}").json() == typed
    assert 'value="12500"' in Visitor().get(f"/planner/?{typed['query']}").text


def test_money_may_be_typed_with_its_currency_sign():
    assert ask("bankroll=$8,000&min_bet=£25&bet_2=50 €") == ask("bankroll=8000&min_bet=25&bet_2=50")


@pytest.mark.parametrize(
    ("query", "field", "cause"),
    [
        ("bankroll=lots", "bankroll", "Write a whole number"),
        ("bankroll=", "bankroll", "cannot be left empty"),
        ("bankroll=5", "bankroll", "below the minimum bet of 10"),
        ("max_bet=5", "max_bet", "below the minimum bet of 10"),
        ("hours=0", "hours", "from 1 to 10,000"),
        ("bet_2=151", "bet_2", "from 10 to 150"),
    ],
)
def test_a_bad_answer_is_refused_with_its_cause(query, field, cause):
    answer = ask(query)
    assert cause in answer["errors"][field]
    assert "query" not in answer


@pytest.mark.parametrize("query", ["ramp=2:", "decks=9", "bankroll=0"])
def test_a_senseless_plan_makes_no_table(query):
    assert guest().post(f"/planner/practise/?{query}").url.startswith("/planner/?")
    assert not Table.objects.filter(kind="practice").exists()


def test_one_tap_gives_a_stranger_a_table_with_the_plan_and_a_second_changes_nothing():
    ann = Visitor()
    shown = ask("penetration=0.75&min_bet=25&max_bet=400&bankroll=30000", ann)
    first, second = (ann.post(f"/planner/practise/?{shown['query']}").url for _ in range(2))
    table = Table.objects.get(kind="practice")
    assert first == second == f"{table.get_absolute_url()}#plan"
    assert (table.min_bet, table.max_bet, table.starting_stack) == (25, 400, 30_000)
    assert (table.decks, table.dealer_rule, table.penetration) == (6, "S17", 0.75)
    assert {25, *(25 * units for _, units in plan_at(table.pk).ramp.steps)} == set(bets(shown))
    assert ann.get("/planner/figures/").json()["html"]["figures"] == shown["html"]["figures"]


def test_a_run_is_shared_by_all_stakes_but_by_no_other_cut_system_or_insurance():
    assert order(min_bet=50, seat_count=3).key == order().key
    zen = RunOrder(Rules(), indices_of(Rules())["zen"])
    assert (
        len({each.key for each in (order(), order(penetration=0.5), order(insurance=False), zen)})
        == 4
    )
    assert len(zen.key) <= 64


@pytest.mark.slow
def test_the_child_process_plays_a_run():
    run = msgpack.decode(analyse_in_child(order()._replace(rounds=50_000), "run"), type=Run)
    assert run.rounds >= 50_000
    assert min(run.by_count) < -3 < 3 < max(run.by_count)


def test_a_visitor_may_order_only_so_many_runs_and_an_analysis_waits_for_none(runtime, monkeypatch):
    may_finish, analyses, ann = threading.Event(), runtime.analyses, guest()
    answers = msgpack.encode(analysis_of(Rules())), msgpack.encode(run_of(order()))

    def child(_, *job):
        if job:
            may_finish.wait()
        return answers[len(job)]

    monkeypatch.setattr(cache, "analyse_in_child", child)
    monkeypatch.setattr(cache.stored, "load", lambda *_: None)
    monkeypatch.setattr(cache.stored, "store", lambda *_: None)
    monkeypatch.setattr(visitors, "RUNS_PER_PLAYER", 2)
    real = cache.AnalysisCache()
    analyses.runs = real.runs
    try:
        assert all(ask(f"penetration={cut}", ann)["again"] for cut in (0.5, 0.6, 0.7))
        assert [real.runs.knows(order(penetration=cut)) for cut in (0.6, 0.7)] == [True, False]
        wait_until(lambda: real.runs._turns._running, "a run to start")
        assert real.wait_for(Rules(), 20).rules == Rules()
    finally:
        may_finish.set()
    wait_until(lambda: not ask("penetration=0.6", ann)["again"], "the run")
