"""Every round is counted, and only once."""

import pytest

from tables.engine.table import commands
from tables.models import Career, Round, Standing, Table, TableTally
from tables.odds.worker import AnalysisFailed
from tables.stats import grading
from tables.stats.postponed import LOBBY_WAITS, Postponed
from tables.stats.totals import Totals
from tests.support.engine import Felt
from tests.support.odds import analysis_of


def totals():
    return list(Career.objects.order_by("player").values_list("rounds", "net"))


def test_wins_pushes_and_naturals_are_counted_by_the_round(archive):
    ann = archive.player("Ann")
    archive.win(ann, times=2)
    archive.grade()
    archive.lose(ann)
    archive.play(ann, "AS 9H KS 9D")
    archive.play(ann, "AS KH KS AD")  # both have a natural
    archive.play(ann, "AS 9H AD 9D KS 2C", "split")  # 21 wins, but is no natural, and 13 loses
    archive.grade()

    stats = Career.objects.get()
    assert (stats.rounds, stats.wins, stats.pushes, stats.losses) == (6, 3, 2, 1)
    assert (stats.naturals, stats.net, stats.chips) == (2, 25_00, 1025_00)


def test_a_void_round_counts_for_nothing(archive):
    felt = Felt(cards="2S 9H 3S 9D 2C")
    felt.bet(1)
    felt.act(1, "hit")
    archive.store(felt.do(commands.VoidRound("A mistake")).record, [archive.player("Ann")])
    archive.grade()

    assert Round.objects.get().graded
    assert not any(model.objects.exists() for model in (Career, Standing, TableTally))


def test_a_round_that_cannot_be_read_does_not_hold_up_the_rest(archive, caplog):
    ann = archive.player("Ann")
    broken = archive.lose(ann)
    Round.objects.update(record_json='{"rules": 7')
    archive.win(ann)
    archive.grade()

    assert totals() == [(1, 10_00)]
    assert f"Round {broken.pk} cannot be read" in caplog.text


def test_a_bug_in_grading_is_logged_and_only_that_round_waits(archive, monkeypatch, caplog):
    ann, postponed = archive.player("Ann"), Postponed()
    archive.win(ann)
    with monkeypatch.context() as patch:
        patch.setattr(grading, "grade_round", lambda *_: 1 / 0)
        grading.grade_batch(archive.analyses, postponed)
    assert "ZeroDivisionError" in caplog.text
    archive.lose(ann)
    grading.grade_batch(archive.analyses, postponed)
    assert totals() == [(1, -10_00)]
    archive.grade()  # as after a restart
    assert totals() == [(2, 0)]


def test_a_deleted_player_does_not_hold_up_the_rest(archive, django_user_model):
    archive.blunder(django_user_model(pk=999))
    archive.win(archive.player("Ann"))
    archive.grade()

    assert totals() == [(1, 10_00)]
    assert TableTally.objects.get().rounds == 2


def test_a_round_that_is_committed_after_a_later_one_is_still_counted(archive):
    late = archive.lose(archive.player("Ann"))
    archive.win(archive.player("Bo"))
    late.seats.all().delete()
    Round.objects.filter(pk=late.pk).delete()
    archive.grade()
    late.save()
    archive.grade()

    assert totals() == [(1, -10_00), (1, 10_00)]


def test_rounds_that_another_process_grades_meanwhile_are_not_counted_twice(archive, monkeypatch):
    archive.win(archive.player("Ann"), times=3)

    def overtaken():
        monkeypatch.setattr(grading, "Totals", Totals)
        assert grading.grade_batch(archive.analyses) == 3
        return Totals()

    monkeypatch.setattr(grading, "Totals", overtaken)
    assert grading.grade_batch(archive.analyses) == 0
    assert totals() == [(3, 30_00)]


def test_a_batch_that_is_cut_short_leaves_nothing_behind(archive, monkeypatch):
    archive.win(archive.player("Ann"))
    save = Totals.save

    def save_and_die(batch):
        save(batch)
        raise SystemExit

    with monkeypatch.context() as patch:
        patch.setattr(Totals, "save", save_and_die)
        with pytest.raises(SystemExit):
            archive.grade()
    assert totals() == []
    archive.grade()
    assert totals() == [(1, 10_00)]


@pytest.mark.parametrize("error", [TimeoutError, AnalysisFailed])
def test_a_round_waits_for_the_odds_of_its_rules(archive, monkeypatch, error):
    def not_ready(rules, timeout, priority):
        raise error

    archive.win(archive.player("Ann"))
    with monkeypatch.context() as patch:
        patch.setattr(archive.analyses, "wait_for", not_ready)
        archive.grade()
    assert totals() == []
    archive.grade()
    assert totals() == [(1, 10_00)]


@pytest.mark.parametrize(
    ("error", "private", "waits"),
    [(AnalysisFailed, False, 0), (TimeoutError, True, 0), (TimeoutError, False, LOBBY_WAITS)],
)
def test_rules_without_odds_hold_up_only_their_own_rounds(
    archive, monkeypatch, error, private, waits
):
    def wait_for(rules, *_):
        if rules.decks == 1:
            raise error
        return analysis_of(rules)

    def look(times):
        for _ in range(times):
            grading.grade_batch(archive.analyses, postponed)

    ann, bo, postponed = archive.player("Ann"), archive.player("Bo"), Postponed()
    Table.objects.update(host=ann if private else None)
    lost = grading.BATCH + 2
    archive.lose(ann, rules={"decks": 1}, times=lost)
    archive.win(bo)
    archive.win(bo, table=Table.objects.create(name="Other", slug="other"))
    with monkeypatch.context() as patch:
        patch.setattr(archive.analyses, "wait_for", wait_for)
        patch.setattr(archive.analyses, "if_ready", lambda *_: None)
        look(waits + 1)
        assert totals() == []
        look(1)
        assert totals() == [(2, 20_00)]
    look(2)
    assert totals() == [(lost, lost * -10_00), (2, 20_00)]
