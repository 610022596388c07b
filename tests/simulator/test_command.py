"""`soft17 simulate`"""

import json
import os
import signal
import subprocess
from contextlib import suppress

import psutil
import pytest

from casino.cli import main
from casino.cli.commands import simulate
from tables.odds import simulation
from tests.support.odds import analysis_of, indices_of
from tests.support.room import SOFT17
from tests.support.services import wait_until


@pytest.fixture
def soft17(capsys, monkeypatch):
    monkeypatch.setenv("DJANGO_SETTINGS_MODULE", "tests.settings")
    monkeypatch.setattr(simulate, "analyse_here", analysis_of)
    monkeypatch.setattr(
        simulate, "find_indices_here", lambda rules, system: indices_of(rules)[system.key]
    )

    def run(flags):
        status = main(["simulate", *flags.split()])
        out, err = capsys.readouterr()
        return err if status else json.loads(out) if "--json" in flags else out

    return run


def test_a_seed_gives_one_result_with_any_number_of_workers(soft17, monkeypatch):
    monkeypatch.setattr(simulation, "PART_ROUNDS", 1000)
    alone, shared, other = (
        soft17(f"--rounds 4500 --json --system zen {flags}")
        for flags in ("--seed 1 --workers 1", "--seed 1 --workers 2", "--seed -1 --workers 1")
    )
    assert alone == shared
    assert alone["rounds"] == 4500
    assert alone["measured_edge_pct"] != other["measured_edge_pct"]


def test_the_cut_card_is_dealt_to_only_when_asked_for_or_counting(soft17):
    fresh = soft17("--rounds 100 --decks 1 --no-indices")
    assert "from fresh shoes" in fresh
    assert "cut card" not in fresh
    dealt_on = soft17("--rounds 100 --decks 1 --penetration 0.5")
    assert "the cut card adds about 0.14 points" in dealt_on
    assert "to a cut card at 75%" in soft17("--rounds 100 --ramp 2:2")


def test_the_figures_follow_from_each_counts_share_edge_and_bet(soft17):
    flags = "--rounds 2000000 --seed 1 --ramp 2:10 --bankroll 1,000 --rounds-per-hour 400 --risk 1%"
    report = soft17(f"{flags} --json")
    counts = report["counts"]
    assert {each["bet"] for each in counts if each["count"] >= 2} == {10}
    won = sum(each["share"] * each["bet"] * each["player_edge_pct"] for each in counts)
    assert report["win_per_100"] == pytest.approx(won, abs=1e-3)
    assert report["measured_edge_pct"] == pytest.approx(-won / report["average_bet"], abs=1e-3)
    assert report["win_per_hour"] == pytest.approx(4 * won, abs=1e-2)
    for figures, key in ((report, "average_bet"), (report, "sd_per_100"), (counts[20], "share")):
        low, high = figures[f"{key}_interval"]
        assert 0 < low < figures[key] < high
    assert report["sd_per_hour"] == pytest.approx(2 * report["sd_per_100"])
    assert 0.01 ** (1000 / report["bankroll_for_risk"]) == pytest.approx(
        report["risk_of_ruin"], abs=1e-4
    )
    assert f"Risk of losing 1,000 units  {report['risk_of_ruin']:.1%} (" in soft17(flags)


def test_a_losing_game_has_no_bankroll_and_says_so(soft17):
    flags = "--rounds 100000 --seed 1 --blackjack-pays 1:1 --no-indices --bankroll 500"
    report = soft17(f"{flags} --json")
    assert (report["risk_of_ruin"], report["bankroll_for_risk"], report["n0"]) == (1, None, None)
    assert "no bankroll is enough" in soft17(flags)


def test_a_ramp_may_have_spaces_and_start_below_zero_and_kos_is_by_the_running_count(soft17):
    printed = soft17("--system KO --ramp -4:2, -1:4 --no-indices --rounds 1000")
    assert (
        "KO, playing by the chart. Units by the running count: 1, 2 from -4, 4 from -1" in printed
    )


def test_a_bad_ramp_or_system_is_refused_by_name(soft17):
    assert "--ramp: Write each step as" in soft17("--ramp 1-8")
    assert "--system: 'lucky' is not a counting system" in soft17("--system lucky")


@pytest.mark.slow
@pytest.mark.parametrize("stop", ["interrupt", "kill a worker"])
def test_a_long_run_stops_with_all_its_workers_and_no_traceback(stop):
    flags = ["--rounds", "1e12", "--workers", "2", "--decks", "1", "--no-indices"]
    with subprocess.Popen(
        [SOFT17, "simulate", *flags],
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        # A background job inherits that SIGINT is ignored.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as command:
        parent = psutil.Process(command.pid)

        def both_workers():
            with suppress(psutil.NoSuchProcess):  # some other child has just ended
                found = [each for each in parent.children() if "spawn_main" in str(each.cmdline())]
                return sum(each.cpu_times().user > 0.1 for each in found) == 2 and found

        try:
            started = wait_until(both_workers, "two workers", timeout=120)
            if stop == "interrupt":
                os.killpg(command.pid, signal.SIGINT)
            else:
                started[0].kill()
            _, printed = command.communicate(timeout=60)
        finally:
            command.kill()
    assert command.returncode == (130 if stop == "interrupt" else 1)
    assert ("A worker process died" in printed) == (stop != "interrupt")
    assert "Traceback" not in printed
    assert not any(worker.is_running() for worker in started)
