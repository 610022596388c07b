"""The long-lived worker, with a stand-in for its child where the test must hold it up."""

import sys

import pytest

from tables.engine.blackjack.rules import Rules
from tables.odds import worker
from tables.odds.worker import edges
from tables.odds.worker.edges import EdgeWorker, Progress
from tests.support.services import wait_until

RULES = Rules()
# Notes each shoe's aces, and answers with them once the file "go" is there.
CHILD = """
import json, os, sys, time
os.chdir(sys.argv[1])
for line in sys.stdin:
    aces = json.loads(line)[1][0]
    print(aces, file=open("asked", "a"), flush=True)
    while not os.path.exists("go"):
        time.sleep(0.01)
    print(float(aces), flush=True)
"""


def shoe(aces):
    return (aces, *[24] * 8, 96)


@pytest.fixture
def asked(tmp_path, monkeypatch):
    monkeypatch.setattr(worker, "COMMAND", [sys.executable, "-c", CHILD, str(tmp_path)])
    (tmp_path / "asked").touch()
    yield lambda: [int(aces) for aces in (tmp_path / "asked").read_text().split()]
    (tmp_path / "go").touch()


def test_only_a_tables_latest_request_is_kept_and_a_bet_comes_before_a_review(asked, tmp_path):
    shoes = EdgeWorker()
    assert shoes.before_bet(1, RULES, shoe(1)).progress is Progress.WORKING
    wait_until(asked, "the child")
    shoes.for_review(2, [(RULES, shoe(9))])
    for aces in (2, 3, 4):
        shoes.before_bet(1, RULES, shoe(aces))
    (tmp_path / "go").touch()
    wait_until(lambda: len(asked()) == 3, "the rest")
    assert asked() == [1, 4, 9]
    assert shoes.before_bet(1, RULES, shoe(4)) == (Progress.READY, 4.0, 0)


def test_a_busy_room_says_that_it_is_skipping(asked):
    shoes = EdgeWorker()
    answers = [shoes.before_bet(table, RULES, shoe(table)).progress for table in range(1, 21)]
    assert (answers[0], answers[-1]) == (Progress.WORKING, Progress.SKIPPING)


def test_too_few_cards_are_never_sent_to_the_child(asked):
    assert EdgeWorker().before_bet(1, RULES, (1, 1, 1, 1, *[0] * 5, 1)).progress is Progress.TOO_FEW
    assert asked() == []


@pytest.mark.slow
def test_a_child_that_keeps_dying_is_reported_and_started_again(monkeypatch, caplog):
    shoes, real = EdgeWorker(), worker.COMMAND
    monkeypatch.setattr(edges, "RETRY_SECONDS", 0)
    monkeypatch.setattr(worker, "COMMAND", [sys.executable, "-c", "input(); raise SystemExit(3)"])

    def progress():
        return shoes.before_bet(1, RULES, shoe(24)).progress

    wait_until(lambda: progress() is Progress.UNAVAILABLE, "the failures")
    assert "status 3" in caplog.text
    monkeypatch.setattr(worker, "COMMAND", real)
    wait_until(lambda: progress() is Progress.READY, "a new child")
