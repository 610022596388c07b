"""Whose odds are worked out next. Each job here runs until its test lets it finish."""

import threading
from collections import defaultdict

import msgspec
import pytest

from tables.engine.blackjack.rules import Rules
from tables.odds import cache
from tables.odds.cache import AnalysisCache, turns
from tables.odds.cache.turns import Priority, Ticket, TooManyWaiting, Turns, VisitorKey
from tables.odds.worker import AnalysisFailed
from tests.odds.test_cache import settle
from tests.support.services import wait_until

PATIENCE = 1 / 64  # also sets how often, in real time, a waiting job looks at the clock
ANN, BO, CY = VisitorKey("flat", 1), VisitorKey("flat", 2), VisitorKey("cafe", 3)


class Jobs:
    def __init__(self):
        self.now = 1
        self.turns = Turns(PATIENCE)
        self.started, self.turned_away = [], []
        self.may_finish, self.threads = defaultdict(threading.Event), []

    def add(self, name, visitor):
        ticket, may_finish = Ticket(Priority.GUEST_PAGE, visitor), self.may_finish[name]

        def run():
            try:
                with self.turns.take(ticket):
                    self.started.append(name)
                    may_finish.wait()
            except TooManyWaiting:
                self.turned_away.append(name)

        self.threads.append(threading.Thread(target=run))
        self.threads[-1].start()
        wait_until(
            lambda: ticket in self.turns._waiting or name in self.started + self.turned_away, name
        )

    def finish_all(self):
        for event in self.may_finish.values():
            event.set()
        for thread in self.threads:
            thread.join()


@pytest.fixture
def jobs(monkeypatch):
    jobs = Jobs()
    monkeypatch.setattr(turns, "monotonic", lambda: jobs.now)
    yield jobs
    jobs.finish_all()


def test_addresses_take_turns_and_so_do_the_players_at_each(jobs):
    for name, visitor in [("ann 1", ANN), ("ann 2", ANN), ("ann 3", ANN), ("bo", BO), ("cy", CY)]:
        jobs.add(name, visitor)
    jobs.finish_all()
    assert jobs.started == ["ann 1", "cy", "bo", "ann 2", "ann 3"]


def test_becoming_many_guests_wins_no_more_turns(jobs):
    for number in range(3):
        jobs.add(f"guest {number}", VisitorKey("flat", number))
    jobs.add("cy", CY)
    jobs.finish_all()
    assert jobs.started[:2] == ["guest 0", "cy"]


def test_in_a_full_line_whoever_has_the_most_places_loses_one(jobs, monkeypatch):
    monkeypatch.setattr(turns, "MOST_WAITING", 2)
    for number in range(1, 5):
        jobs.add(f"ann {number}", ANN)
    jobs.add("bo", BO)
    jobs.finish_all()
    assert (jobs.started, jobs.turned_away) == (["ann 1", "bo", "ann 2"], ["ann 4", "ann 3"])


def test_the_others_go_on_beside_a_job_that_is_stuck(jobs):
    for name, visitor in [("stuck", ANN), ("cy", CY), ("bo", BO)]:
        jobs.add(name, visitor)
    assert jobs.started == ["stuck"]
    jobs.may_finish["cy"].set()
    jobs.now += 2 * PATIENCE
    wait_until(lambda: jobs.started == ["stuck", "cy", "bo"], "the others")


@pytest.mark.django_db(transaction=True)
def test_an_analysis_does_not_wait_behind_indices(monkeypatch, analysed):
    answer = msgspec.msgpack.encode(analysed(decks=1))
    began, may_end = threading.Event(), threading.Event()

    def child(rules, job=None):
        if job:
            began.set()
            may_end.wait()
            raise AnalysisFailed("The test is over.")
        return answer

    monkeypatch.setattr(cache, "analyse_in_child", child)
    monkeypatch.setattr(turns, "monotonic", lambda: 1)
    analyses = AnalysisCache()
    try:
        analyses.indices.if_ready(Rules(decks=1), Priority.INDICES, ANN)
        assert began.wait(20)
        assert analyses.wait_for(Rules(decks=1), 20, Priority.GUEST_PAGE)
    finally:
        may_end.set()
        settle()
