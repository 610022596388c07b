import asyncio
import sys
import threading

import msgspec
import pytest
from django.utils import timezone

from tables.engine.blackjack.actions import Action
from tables.engine.blackjack.odds.analysis import cache_key
from tables.engine.blackjack.replay import replay_round
from tables.engine.blackjack.rules import Rules
from tables.engine.table import commands
from tables.engine.table.stored import RECORDS
from tables.live.timers.bots import BotMover
from tables.models import Round, StoredAnalysis, Table
from tables.odds import cache, worker
from tables.odds.cache import AnalysisCache, stored, turns
from tables.odds.cache.turns import Priority, TooManyWaiting
from tables.odds.worker import AnalysisFailed
from tests.support.in_process import LocalTable
from tests.support.services import wait_until

pytestmark = pytest.mark.django_db(transaction=True)
ONE_DECK = Rules(decks=1)


def stored_keys():
    return set(StoredAnalysis.objects.values_list("key", flat=True))


def settle():
    for thread in threading.enumerate():
        if thread.name == "analysis":
            thread.join()


@pytest.fixture(autouse=True)
def restart(runtime, transactional_db, monkeypatch):
    """Forget everything in memory, as a new process would."""
    monkeypatch.setattr(turns, "monotonic", lambda: 1)  # on a slow machine, no job seems stuck

    def restart():
        settle()
        runtime.analyses = AnalysisCache()

    restart()
    StoredAnalysis.objects.all().delete()
    yield restart
    settle()


@pytest.fixture
def child_runs(monkeypatch):
    return lambda code: monkeypatch.setattr(worker, "COMMAND", [sys.executable, "-c", code])


@pytest.fixture
def children(child_runs, analysed, tmp_path):
    """A quick child that fails if another is running. Gives the number that have run."""
    (tmp_path / "answer").write_bytes(msgspec.msgpack.encode(analysed(decks=1)))
    child_runs(
        f"import os, sys, time; os.chdir({str(tmp_path)!r}); os.mkdir('busy'); time.sleep(0.02);"
        "open(f'ran-{os.getpid()}', 'w'); os.rmdir('busy');"
        "sys.stdout.buffer.write(open('answer', 'rb').read())"
    )
    return lambda: len(list(tmp_path.glob("ran-*")))


def test_a_child_works_out_the_odds_and_a_restart_finds_them_stored(runtime, restart, child_runs):
    assert runtime.analyses.if_ready(ONE_DECK) is None
    analysis = runtime.analyses.wait_for(ONE_DECK)
    assert analysis.house_edge_pct == pytest.approx(-0.182, abs=0.001)
    assert runtime.analyses.if_ready(ONE_DECK) is analysis

    restart()
    child_runs("raise SystemExit('computed twice')")
    assert runtime.analyses.wait_for(ONE_DECK).chart == analysis.chart


def test_rules_with_the_same_odds_are_computed_once_however_many_ask(runtime, children):
    for min_bet in range(1, 20):
        runtime.analyses.if_ready(Rules(decks=1, min_bet=min_bet))
    runtime.analyses.wait_for(ONE_DECK)
    settle()
    assert children() == 1


def test_only_one_child_runs_at_a_time(runtime, children):
    rule_sets = [Rules(decks=decks) for decks in range(1, 5)]
    for rules in rule_sets:
        runtime.analyses.if_ready(rules)
    assert all(map(runtime.analyses.wait_for, rule_sets))
    assert children() == 4


def test_only_so_many_guests_wait_and_the_room_and_play_go_first(runtime, monkeypatch, analysed):
    order, first_may_finish = [], threading.Event()
    answer, analyses = msgspec.msgpack.encode(analysed(decks=1)), runtime.analyses

    def child(rules):
        order.append(rules.decks)
        first_may_finish.wait()
        return answer

    def ask(decks, priority, waiting):
        analyses.if_ready(Rules(decks=decks), priority)
        wait_until(lambda: order and len(analyses._turns._waiting) == waiting, "a place in line")

    monkeypatch.setattr(cache, "analyse_in_child", child)
    monkeypatch.setattr(turns, "MOST_WAITING", 2)
    try:
        for decks in (1, 2, 3):
            ask(decks, Priority.GUEST_PAGE, waiting=decks - 1)
        for decks in (4, 5):
            with pytest.raises(TooManyWaiting):
                analyses.wait_for(Rules(decks=decks), 20, Priority.GUEST_PAGE)
        ask(5, Priority.PRIVATE_PLAY, waiting=3)
        ask(6, Priority.WARMING, waiting=4)
        ask(3, Priority.ROOM, waiting=4)
    finally:
        first_may_finish.set()
    settle()
    assert order == [1, 3, 6, 5, 2]


def test_the_database_keeps_only_so_many_and_drops_what_nothing_needs_first(
    runtime, children, monkeypatch, django_user_model
):
    def key(decks):
        return cache_key(Rules(decks=decks))

    host = django_user_model.objects.create_user("ann", name="Ann")
    lobby = Table.objects.create(name="Lobby", slug="lobby", decks=2)
    Table.objects.create(name="Empty", slug="empty", decks=3, host=host)
    record = replay_round({"rules": {"decks": 4}, "seats": [{"bet": 5}], "cards": "AS 9H KS 9D"})
    when = {"number": 1, "shoe_number": 1, "ended_at": timezone.now()}
    Round.objects.create(table=lobby, record_json=RECORDS.encode(record), **when)
    for old in ("v0/earlier", *map(key, (2, 3, 4, 5))):
        StoredAnalysis.objects.create(key=old, data=b"")
    monkeypatch.setattr(stored, "MOST_STORED", 4)

    runtime.analyses.wait_for(ONE_DECK)
    settle()
    assert stored_keys() == set(map(key, (1, 2, 3, 4)))
    runtime.analyses.wait_for(Rules(decks=6))
    settle()
    assert stored_keys() == set(map(key, (1, 2, 4, 6)))


def test_memory_keeps_only_the_analyses_used_last(runtime, children, monkeypatch):
    monkeypatch.setattr(runtime.analyses, "_kept", 2)
    for decks in (1, 2, 1, 3):
        runtime.analyses.wait_for(Rules(decks=decks))
    assert runtime.analyses.if_ready(Rules(decks=1))
    assert runtime.analyses.if_ready(Rules(decks=3))
    assert len(runtime.analyses._requests) == 2


def test_a_later_version_of_the_analyser_computes_afresh(runtime, children, restart, monkeypatch):
    runtime.analyses.wait_for(ONE_DECK)
    restart()
    monkeypatch.setattr("tables.engine.blackjack.odds.analysis.VERSION", 1000)
    runtime.analyses.wait_for(ONE_DECK)
    assert children() == 2


def test_a_damaged_stored_analysis_is_replaced(runtime, children):
    StoredAnalysis.objects.create(key=cache_key(ONE_DECK), data=b"\x81\xa1")
    runtime.analyses.wait_for(ONE_DECK)
    settle()
    assert (children(), len(StoredAnalysis.objects.get().data) > 1000) == (1, True)


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("raise MemoryError('no room')", "MemoryError: no room"),
        ("import os; os.kill(os.getpid(), 9)", "killed by signal 9"),
        ("print('nonsense')", "Expected `object`"),
    ],
)
def test_a_failed_child_is_named_and_not_tried_again_at_once(runtime, child_runs, code, cause):
    child_runs(code)
    with pytest.raises(AnalysisFailed, match=cause):
        runtime.analyses.wait_for(ONE_DECK)
    child_runs("raise SystemExit('tried again')")
    with pytest.raises(AnalysisFailed, match=cause):
        runtime.analyses.wait_for(ONE_DECK)
    assert runtime.analyses.if_ready(ONE_DECK) is None


def test_bots_do_not_wait_for_rules_whose_analysis_fails(runtime, child_runs):
    child_runs("raise SystemExit(1)")
    table = LocalTable(runtime.writer, bots=1, pace="instant", surrender="early")
    mover = BotMover(runtime.writer, runtime.reader, runtime.analyses)
    with pytest.raises(AnalysisFailed):
        runtime.analyses.wait_for(Rules(surrender="early"), 20)
    ann = table.seat()

    def play_on():
        asyncio.run(mover.move([table.id]))
        view = table.view
        if actions := next(seat.actions for seat in view.seats if seat.player == ann):
            passive = Action.DECLINE if Action.DECLINE in actions else Action.STAND
            table.do(commands.Act(ann, view.decision, passive))
        return view

    wait_until(lambda: len(play_on().seats) == 2, "the bot to sit down")
    table.deal(ann, "6S 6H KC 5S 5H 7D  2C")
    wait_until(lambda: play_on().last, "the round to end")  # no clock runs here
    bot = next(seat for seat in table.view.last.seats if seat.bot)
    assert (bot.hands[0].cards[2:], bot.net) == (("2C",), -10_00)  # it doubled its 11


def test_a_child_that_hangs_is_stopped_and_tried_again_later(runtime, children, monkeypatch):
    monkeypatch.setattr(cache, "RETRY_SECONDS", 0)
    with monkeypatch.context() as patch:
        patch.setattr(worker, "TIMEOUT_SECONDS", 0.1)
        patch.setattr(worker, "COMMAND", [sys.executable, "-c", "import time; time.sleep(60)"])
        with pytest.raises(AnalysisFailed, match="took over"):
            runtime.analyses.wait_for(ONE_DECK)
    assert runtime.analyses.wait_for(ONE_DECK).rules == ONE_DECK


def test_open_tables_are_warmed_and_closed_ones_are_not(runtime, children):
    Table.objects.create(name="Open", slug="open", decks=1)
    Table.objects.create(name="Closed", slug="closed", decks=2, is_open=False)
    runtime.analyses.warm_open_tables()
    wait_until(children, "a child")
    settle()
    assert stored_keys() == {cache_key(ONE_DECK)}
