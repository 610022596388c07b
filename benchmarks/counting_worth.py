"""What counting earns, for docs/players/counting.md: python -m benchmarks.counting_worth

It shuffles shoes and stops every few cards, as a round would. Each stop is bet on by its Hi-Lo true
count, and is given the edge that the count estimates. No hands are played.
"""

import random
from math import floor, sqrt
from statistics import NormalDist, fmean

from tables.engine.blackjack.counting.indexer import find_indices
from tables.engine.blackjack.counting.indices import SPREAD, STEP_PCT
from tables.engine.blackjack.counting.systems import HI_LO
from tables.engine.blackjack.odds.analyser import analyse
from tables.engine.blackjack.odds.unseen import unseen_after
from tables.engine.blackjack.rules import Rules
from tables.engine.cards import DECK

SHOES = 3000
CARDS_A_ROUND = 5
EVENING = 300  # rounds
GAMES = {
    "six decks": Rules(),
    "two decks": Rules(decks=2),
    "six decks, 6 to 5": Rules.parse({"blackjack_pays": "6:5"}),
}


def true_counts(rules: Rules) -> list[float]:
    chance, cards, counts = random.Random(17), list(DECK * rules.decks), []
    for _ in range(SHOES):
        chance.shuffle(cards)
        for dealt in range(0, round(len(cards) * rules.penetration), CARDS_A_ROUND):
            counts.append(HI_LO.true_count(unseen_after(rules.decks, cards[:dealt])))
    return counts


def report(name: str, rules: Rules) -> None:
    indices, counts = find_indices(rules)[HI_LO.key], true_counts(rules)
    edges = [-indices.estimate_pct(count) for count in counts]
    steps = (floor(count * indices.points_per_count / STEP_PCT) for count in counts)
    bets = [min(max(step, 1), SPREAD) for step in steps]
    by_bets = fmean(bet * edge for bet, edge in zip(bets, edges, strict=True))
    won = by_bets + sum(index.worth for index in indices.by_worth(rules))
    swing = 10 * analyse(rules).standard_deviation * sqrt(fmean(bet**2 for bet in bets))
    evening = NormalDist(won * EVENING / 100, swing * sqrt(EVENING / 100))
    print(
        f"{name}: the edge in {fmean(edge > 0 for edge in edges):.0%} of rounds. For 100 rounds:"
        f" flat {-indices.house_edge_pct:+.2f}, with bets {by_bets:+.2f}, with indices {won:+.2f},"
        f" give or take {swing:.0f}. Behind after {EVENING}: {evening.cdf(0):.0%}."
    )


if __name__ == "__main__":
    for game, game_rules in GAMES.items():
        report(game, game_rules)
