"""The simulator deals, and the engine plays the same cards. Every round's net must be equal."""

from functools import cache, partial
from itertools import product
from math import inf
from random import Random

import numpy as np
import pytest

from tables.engine import DECK, Action, Game, HoleCard, Rules, Surrender, score
from tables.engine.blackjack.bots import choose_action
from tables.engine.blackjack.counting.judgement import judge_by_count
from tables.engine.blackjack.counting.systems import HI_LO, SYSTEMS, System
from tables.engine.blackjack.hand import POINTS
from tables.engine.blackjack.odds.holdings import fresh_shoe
from tables.engine.blackjack.odds.judgement import judge
from tables.engine.blackjack.rules import SPECS
from tables.engine.blackjack.simulator.machine import CARDS, build_machine
from tables.engine.blackjack.simulator.rounds import play_shoes
from tables.engine.blackjack.simulator.shoes import Shoes
from tables.engine.blackjack.simulator.strategy import Strategy
from tests.support.odds import analysis_of, indices_of

GAMES = 8
NO_COUNT = System("none", "None", (0,) * 10)
# Beside a real deck, shoes that make resplits, Charlies and naturals common.
SHOES = [
    fresh_shoe(1),
    [16, 14, 10, 4, 2, 0, 0, 0, 0, 6],
    [12, 0, 0, 0, 2, 2, 0, 12, 2, 22],
]


def values_of(spec):
    return spec.choices or (
        range(spec.range[0], spec.range[1] + 1) if spec.range else [False, True]
    )


def random_rules(game):
    """Over the games, each rule that changes the odds takes all its values. So will a new one."""
    values = {"insurance": game > 0, "penetration": [0.85, 0.5, 0][game % 3], "decks": 1}
    for name, spec in SPECS.items():
        if spec.changes_odds and name != "decks":
            column = (list(values_of(spec)) * GAMES)[:GAMES]
            values[name] = Random(name).sample(column, GAMES)[game]
    # These two decide what happens before the first turn, so every pair of them is played.
    pairs = list(product(HoleCard, Surrender))
    values["hole_card"], values["surrender"] = pairs[game % len(pairs)]
    return Rules(**values)


class Whims:
    """A strategy that takes every legal action somewhere, and changes its mind with the count."""

    exact_cards = False

    def __init__(self, system):
        self.system = system

    def plays(self, cards, upcard, legal, hands):
        return whim(score(cards), POINTS[upcard], tuple(legal))

    def choose(self, cards, upcard, legal, hands, count):
        plays = self.plays(cards, upcard, legal, hands)
        return plays[max(start for start in plays if start <= count)]


@cache
def whim(*seen):
    dice, legal = Random(str(seen)), seen[-1]
    weights = [{Action.SPLIT: 8, Action.HIT: 3}.get(action, 1) for action in legal]
    return dict(zip([-inf, dice.randint(-3, 3)], dice.choices(legal, weights, k=2), strict=True))


def by_the_engine(rules, system, choose, cards, size):
    """Each round's count and net. The first card is burned, and those past `size` are discards."""
    game, rounds = Game(rules, cards=cards[1:]), []

    def count(face_down):
        start, seen = system.start(rules.decks), game.seen
        if 1 + len(seen) + face_down > size:
            return start
        running = start + sum(system.tags[POINTS[card] - 1] for card in seen)
        return running * len(DECK) // (size - len(seen)) if system.balanced else running

    while not rounds or 1 + len(game.seen) < rules.cards_before_cut:
        betting_count = count(face_down=0)
        game.deal(10)
        while asked := game.question:
            game.act(choose(*asked[1:], count(face_down=int(rules.hole_card == "peek"))))
        rounds.append((betting_count, game.result.seats[0].net / 100))
    return rounds


def assert_agree(rules, strategy, choose, shoes_of, rounds):
    machine, system = build_machine(rules, strategy), strategy.system or NO_COUNT
    for seed, cards in enumerate(shoes_of):
        count = rounds // max(rules.cards_before_cut // 6, 1)
        shoes = Shoes(cards, count, np.random.default_rng(seed))
        shoes.dealt[:] = 0
        played = play_shoes(machine, shoes, rules.cards_before_cut)
        for number in range(count):
            dealt = [CARDS[card] for card in shoes.dealt[:, number].tolist()]
            mine = played.shoes == number
            simulated = list(zip(played.counts[mine], played.nets[mine], strict=True))
            by_engine = by_the_engine(rules, system, choose, dealt, shoes.size)
            assert simulated == by_engine, " ".join(dealt[: shoes.size])


@pytest.mark.parametrize("game", range(GAMES))
def test_every_net_is_the_engines_under_random_rules_and_plays(game):
    whims = Whims(list(SYSTEMS.values())[game % len(SYSTEMS)])
    assert_agree(random_rules(game), whims, whims.choose, SHOES, rounds=300)


class Reckless(Whims):
    def plays(self, cards, upcard, legal, hands):
        wishes = Action.INSURE, Action.SPLIT, Action.HIT, Action.STAND
        return {-inf: next(play for play in wishes if play in legal)}


@pytest.mark.parametrize("natural_takes", ["all", "original"])
def test_the_dealers_second_card_is_the_engines_when_split_hands_all_bust(natural_takes):
    rules, reckless = Rules(decks=1, hole_card="none", natural_takes=natural_takes), Reckless(HI_LO)
    assert_agree(rules, reckless, reckless.choose, SHOES[-1:], rounds=300)


@pytest.mark.parametrize("key", ["hi-lo", "ko", "zen"])
def test_the_indices_are_played_as_the_coach_calls_them(key):
    rules, system = Rules(), SYSTEMS[key]
    analysis, indices = analysis_of(rules), indices_of(rules)[key]

    def choose(cards, upcard, legal, hands, count):
        at = system.halfway(count, rules.decks)
        return judge_by_count(analysis, indices, at, cards, upcard, legal, hands).chart

    assert_agree(rules, Strategy(analysis, system, indices), choose, [fresh_shoe(6)], rounds=1000)


def test_without_indices_a_counter_keeps_to_the_chart():
    analysis = analysis_of(rules := Rules(decks=1))

    def choose(cards, upcard, legal, hands, count):
        return judge(analysis, cards, upcard, legal, hands).chart

    assert_agree(rules, Strategy(analysis, HI_LO), choose, [fresh_shoe(1)], rounds=1000)


def test_the_exact_cards_are_played_as_a_bot_plays_them():
    analysis = analysis_of(rules := Rules(decks=1))
    bot = partial(choose_action, analysis)
    strategy = Strategy(analysis, exact_cards=True)
    assert_agree(rules, strategy, lambda *seen: bot(*seen[:-1]), [fresh_shoe(1)], rounds=1000)
