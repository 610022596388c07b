"""No rule can be added to the game and left out of the odds."""

from functools import cache
from random import Random

import pytest

from tables.engine import DECK, Action, Rules, parse_cards
from tables.engine.blackjack import play
from tables.engine.blackjack.bets import Bet
from tables.engine.blackjack.legal import legal_actions
from tables.engine.blackjack.round import Round, Spot
from tables.engine.blackjack.rules import SPECS
from tables.engine.blackjack.step import RoundStep
from tests.support.odds import analysis_of

ROUNDS = 800
LOW_CARDS = parse_cards("AS 2S 3S 4S")
# Under these, every other rule has something to change.
BASES = [
    {"decks": 1, "min_bet": 1, "max_bet": 1_000_000},
    {"decks": 1, "min_bet": 1, "max_bet": 1_000_000, "hole_card": "none"},
]


def variants(name):
    """Pairs of rules that differ only in this one."""
    spec = SPECS[name]
    base = next(rules for values in BASES if spec.applies(rules := Rules(**values)))
    values = {other: getattr(base, other) for other in SPECS}
    others = [{"perfect_pairs": {"mixed_pair": 5}}] if name == "side_pays" else (True, False)
    for value in spec.choices or spec.range or others:
        if (changed := Rules(**{**values, name: value})) != base:
            yield base, changed


@cache
def nets(rules):
    return [play_at_random(rules, Random(seed)) for seed in range(ROUNDS)]


def play_at_random(rules, dice):
    """One round with no side bet or insurance. Few different cards make pairs and long hands."""
    for_a_charlie = dice.random() < 0.1
    pool = LOW_CARDS if for_a_charlie else dice.sample(DECK, dice.choice([2, 3, 13]))
    cards = iter(dice.choices(pool, k=150))
    spot = Spot(seat=1, player=1, bet=Bet(10_00))
    step = RoundStep(
        rules,
        Round(number=1, spots={1: spot}, stacks={1: 1000_00}),
        cards.__next__,
        lambda event: None,
    )
    play.deal(step)
    while not step.result:
        legal = legal_actions(rules, step.round, 1)
        if for_a_charlie and Action.HIT in legal:
            legal = (Action.HIT,)
        play.decide(step, 1, Action.DECLINE if Action.DECLINE in legal else dice.choice(legal))
    return step.result.seats[0].net


@pytest.mark.parametrize("name", SPECS)
def test_a_rule_either_changes_the_house_edge_or_changes_no_result(name):
    for base, changed in variants(name):
        if SPECS[name].changes_odds:
            edges = [analysis_of(rules).house_edge_pct for rules in (base, changed)]
            assert edges[0] != edges[1], f"The analyser ignores {name}."
        else:
            assert nets(base) == nets(changed), f"{name} changes results, so it changes the odds."


@pytest.mark.parametrize("name", [n for n in SPECS if SPECS[n].changes_odds and n != "decks"])
def test_these_rounds_are_enough_to_notice_a_rule(name):
    assert all(nets(base) != nets(changed) for base, changed in variants(name))
