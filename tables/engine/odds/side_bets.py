"""The exact house edge of each side bet, by scoring every hand that a shoe can deal it."""

from collections import Counter
from functools import cache
from itertools import combinations_with_replacement
from math import comb, prod

from tables.engine.blackjack.side_bets import SIDE_GAMES, SideBet
from tables.engine.cards import DECK


def side_bet_edge_pct(side_bet: SideBet, decks: int) -> float:
    """The house edge in percent of the side bet, off the top of a fresh shoe."""
    won = sum(
        net * prod(comb(decks, count) for count in copies)
        for copies, net in _net_by_copies(side_bet).items()
    )
    return -100 * won / comb(len(DECK) * decks, SIDE_GAMES[side_bet].card_count)


@cache
def _net_by_copies(side_bet: SideBet) -> dict[tuple[int, ...], int]:
    """The summed results of all distinct hands, grouped by how many copies of each card they hold.

    Hands in a group are equally likely whatever the number of decks, so one count serves for all.
    """
    game = SIDE_GAMES[side_bet]
    net: Counter[tuple[int, ...]] = Counter()
    for cards in combinations_with_replacement(DECK, game.card_count):
        copies = tuple(sorted(map(cards.count, set(cards))))
        net[copies] += game.pays.get(game.scorer(cards), -1)
    return net
