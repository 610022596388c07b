"""The engine as a library."""

import doctest

import pytest

from tables.engine import Game, NoAdvice, Refusal, Rules, chart_play, house_edge_pct, parse_cards
from tests.support.room import ROOT


def test_the_manuals_strategy_runs():
    page = ROOT / "docs/developers/library.md"
    failed, attempted = doctest.testfile(str(page), module_relative=False)
    assert attempted
    assert not failed


def test_a_round_is_played_question_by_question_and_the_hole_card_is_seen_only_at_its_end():
    game = Game(Rules(), cards="8S 10H AD 8C 9H 6S 3D 10D 10C")
    game.deal(10, {"bet": 20, "stack": 25})
    assert game.question == (1, parse_cards("8S 8C"), "AD", ("insure", "decline"), 1)
    assert "6S" not in game.seen
    for action in ("decline", " Split", "double", "stand", "stand"):
        game.act(action)
    assert game.question is None
    assert [seat.net for seat in game.result.seats] == [30_00, 20_00]
    assert "6S" in game.seen


@pytest.mark.parametrize(
    ("step", "code"),
    [
        (lambda game: game.act("split"), "illegal_action"),
        (lambda game: game.act("twist"), "bad_input"),
        (lambda game: game.act("stand"), "out_of_cards"),
        (lambda game: game.deal(10), "unfinished"),
        (lambda game: game.result, "unfinished"),
    ],
)
def test_a_refusal_changes_nothing(step, code):
    game = Game(Rules(), cards="10S 2D 6S 2C 10H")
    game.deal(10)
    with pytest.raises(Refusal) as refused:
        step(game)
    assert refused.value.code == code
    game.act("hit")
    assert game.result.seats[0].hands[0].cards == parse_cards("10S 6S 10H")


@pytest.mark.parametrize("bets", [(), (4,), (10.5,), (-10,), (10,) * 8, ({"wager": 10},)])
def test_a_bad_bet_is_refused(bets):
    with pytest.raises(Refusal):
        Game(Rules()).deal(*bets)


def test_a_full_table_is_dealt_to_the_cut_card_and_on_through_the_discards():
    game, shoes, dry = Game(Rules(decks=1, penetration=0.85), seed=1), 0, 0
    for _ in range(60):
        before = len(game.seen)
        game.deal(*[10] * 7)
        while asked := game.question:
            assert len(set(game.seen)) == len(game.seen)
            dry += len(game.seen) < before
            game.act("hit" if "hit" in asked.legal else "decline")
        assert game.result.void is None
        assert 1 + len(game.seen) < 44
        shoes += game.decks_unseen == 1
    assert shoes >= 20
    assert dry


def test_the_chart_and_the_edge_are_those_of_the_rules():
    rules = Rules(decks=2)
    assert house_edge_pct(rules) == pytest.approx(0.179, abs=1e-3)
    assert chart_play(rules, "As 7d", "4c") == "double"
    assert chart_play(rules, "As 7d", "4c", legal=["hit", "stand"]) == "stand"
    assert chart_play(rules, "Ts Td", "As", legal=["insure", "decline"]) == "decline"
    with pytest.raises(NoAdvice, match="bust"):
        chart_play(rules, "Ts Td 5c", "4c")
