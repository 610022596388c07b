"""Whole runs, against figures that were found in other ways."""

import csv
from statistics import fmean, stdev

import pytest

from tables.engine import Rules
from tables.engine.blackjack.counting.indexer import find_indices
from tables.engine.blackjack.counting.outlook import Outlook, measure_average_bet, measure_deviation
from tables.engine.blackjack.counting.ramp import Ramp
from tables.engine.blackjack.counting.systems import HI_LO
from tables.engine.blackjack.simulator.machine import build_machine
from tables.engine.blackjack.simulator.runs import play_run
from tables.engine.blackjack.simulator.strategy import Strategy
from tests.support.odds import analysis_of, indices_of
from tests.support.room import ROOT

REFERENCE = (ROOT / "tests/data/odds/counting_results.csv").read_text().splitlines()


@pytest.mark.slow
@pytest.mark.parametrize("row", [*csv.DictReader(REFERENCE)], ids=lambda row: row["decks"])
def test_a_counter_wins_what_an_independent_simulator_found(row):
    rules = Rules.parse({name: row[name] for name in ("decks", "dealer_rule", "penetration")})
    indices = indices_of(rules) if rules == Rules() else find_indices(rules, [HI_LO])  # quicker
    strategy = Strategy(analysis_of(rules), HI_LO, indices[HI_LO.key])
    run = play_run(build_machine(rules, strategy), 20_000_000, seed=1)
    outlook = Outlook.of(run, Ramp.parse(row["ramp"]))
    win = outlook.win_in(100)
    assert abs(win.value - float(row["win_per_100"])) < win.margin + float(row["interval"])
    assert outlook.deviation_in(100) == pytest.approx(float(row["sd_per_100"]), abs=0.1)
    assert outlook.average_bet == pytest.approx(float(row["average_bet"]), abs=0.01)


def test_fresh_shoes_pay_what_the_analyser_expects():
    analysis = analysis_of(rules := Rules(decks=1, penetration=0))
    run = play_run(build_machine(rules, Strategy(analysis, exact_cards=True)), 5_000_000, seed=1)
    outlook = Outlook.of(run, Ramp())
    assert abs(100 * outlook.edge.value + analysis.house_edge_pct) < 150 * outlook.edge.margin
    assert outlook.deviation_in(1) == pytest.approx(analysis.standard_deviation, rel=0.005)


def test_a_run_has_exactly_its_rounds_and_a_short_one_has_whole_shoes():
    machine = build_machine(Rules(), Strategy(analysis_of(Rules()), HI_LO))
    assert [play_run(machine, rounds, 1).rounds for rounds in (1, 43, 9999)] == [1, 43, 9999]
    assert play_run(machine, 1, seed=5).by_count.keys() == {0}


def test_each_interval_is_as_wide_as_the_scatter_between_runs_calls_for():
    """Rounds taken as independent would give the bet and the share a third of their width."""
    machine = build_machine(Rules(), Strategy(analysis_of(Rules()), HI_LO))
    ramp, found = Ramp.parse("2:2,3:4,4:8"), []
    for run in (play_run(machine, 20_000, seed) for seed in range(30)):
        bet, deviation = measure_average_bet(run, ramp), measure_deviation(run, ramp, 100)
        found.append([Outlook.of(run, ramp).win, bet, deviation, run.share(2, 99)])
    for estimates in zip(*found, strict=True):
        scatter = stdev(each.value for each in estimates)
        assert 0.65 < fmean(each.margin for each in estimates) / (2 * scatter) < 1.55


def test_too_few_shoes_put_no_bound_on_a_share():
    machine = build_machine(Rules(), Strategy(analysis_of(Rules()), HI_LO))
    assert play_run(machine, 200, seed=1).share(0, 0)[1:] == (0, 1)
