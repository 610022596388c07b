"""The exact chance of each side bet's hands, by scoring all that a shoe can deal."""

from collections import Counter
from functools import cache
from itertools import combinations_with_replacement, product
from math import perm, prod

from tables.engine.blackjack.side_bets import SIDE_GAMES, SideBet
from tables.engine.cards import DECK, Suit


def hand_chances(side_bet: SideBet, decks: int) -> dict[str, float]:
    """Off the top of a fresh shoe."""
    ways = dict.fromkeys(SIDE_GAMES[side_bet].hands, 0)
    for (hand, copies), deals in _distinct_deals(side_bet).items():
        ways[hand] += deals * prod(perm(decks, count) for count in copies)
    every_way = perm(len(DECK) * decks, SIDE_GAMES[side_bet].card_count)
    return {hand: count / every_way for hand, count in ways.items()}


# How often each card comes, by the number of cards and of different ones.
_COPIES = {(2, 2): (1, 1), (2, 1): (2,), (3, 3): (1, 1, 1), (3, 2): (2, 1), (3, 1): (3,)}


@cache
def _distinct_deals(side_bet: SideBet) -> Counter[tuple[str, tuple[int, ...]]]:
    """How many orders of cards make each hand with each pattern of repeated cards.

    Deals in a group are equally likely whatever the number of decks, so one count serves for all.
    """
    game = SIDE_GAMES[side_bet]
    deals: Counter[tuple[str, tuple[int, ...]]] = Counter()
    spades = [card for card in DECK if card.suit is Suit.SPADES]  # an upcard stands for every suit
    upcards = list(product(spades, repeat=game.card_count - 2))
    for own in combinations_with_replacement(DECK, 2):
        orders = len(set(own)) * len(Suit) ** (game.card_count - 2)
        for upcard in upcards:
            cards = own + upcard
            deals[game.scorer(cards), _COPIES[len(cards), len(set(cards))]] += orders
    return deals
