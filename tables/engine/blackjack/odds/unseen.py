"""A part-dealt shoe, as how many cards it has left of each number of points, the aces first."""

import re
from collections.abc import Iterable, Sequence

from tables.engine.blackjack.hand import POINTS
from tables.engine.blackjack.odds.holdings import ACE, ALL_POINTS, counted, fresh_shoe
from tables.engine.blackjack.rules import Rules
from tables.engine.cards import Card
from tables.engine.shoe import MAX_DECKS
from tables.engine.typed_numbers import InvalidNumber, read_whole_number

Unseen = tuple[int, ...]

# Counting an ace as 1, neither ever draws to more than this.
_PLAYER_DRAWS_TO, _DEALER_DRAWS_TO = 20, 16


class InvalidShoe(ValueError):
    """Counts that are unreadable, or that the decks cannot hold."""


class TooFewCards(InvalidShoe):
    """A round might use up the shoe, and what comes after that is not among its cards."""


def unseen_after(decks: int, seen: Iterable[Card]) -> Unseen:
    left = fresh_shoe(decks)
    for card in seen:
        left[POINTS[card] - 1] -= 1
    return tuple(left)


def is_enough(rules: Rules, shoe: Sequence[int]) -> bool:
    """Whether one player's round is sure to finish, however it is played.

    It is if the shoe holds more points than can be on the table while a card is still wanted.
    """
    held = {points: count for points, count in zip(ALL_POINTS, shoe, strict=True) if count}
    if not held or min(shoe) < 0:
        return False
    hands = max(
        min(count, rules.max_hands, rules.max_hands if points != ACE or rules.resplit_aces else 2)
        for points, count in held.items()
    )
    most_in_play = hands * (_PLAYER_DRAWS_TO + max(held)) + _DEALER_DRAWS_TO
    return sum(points * count for points, count in held.items()) > most_in_play


def require_enough(rules: Rules, shoe: Sequence[int]) -> None:
    if not is_enough(rules, shoe):
        cards = "1 card is" if sum(shoe) == 1 else f"{sum(shoe)} cards are"
        raise TooFewCards(f"{cards} too few for an exact figure: one round could use them all.")


def read_shoe(text: str, decks: int) -> Unseen:
    """Ten counts as people type them, with spaces or commas between. Raises `InvalidShoe`."""
    words = re.findall(r"[^\s,;/\[\]()]+", text)
    if len(words) != len(ALL_POINTS):
        raise InvalidShoe(
            f"Give ten counts, not {len(words)}: the aces, the twos and so on to the tens, which"
            f' include jacks, queens and kings. One deck is "{" ".join(map(str, fresh_shoe(1)))}".'
        )
    shoe = tuple(_read_count(word, points) for points, word in enumerate(words, start=1))
    for points, count, per_deck in zip(ALL_POINTS, shoe, fresh_shoe(1), strict=True):
        if count > decks * per_deck:
            holds = "1 deck holds" if decks == 1 else f"{decks} decks hold"
            needed = max(-(-left // each) for left, each in zip(shoe, fresh_shoe(1), strict=True))
            advice = f" This shoe needs {needed} decks." if needed <= MAX_DECKS else ""
            most = counted(decks * per_deck, points)
            raise InvalidShoe(f"{holds} only {most}, not {count}.{advice}")
    return shoe


def _read_count(word: str, points: int) -> int:
    rank = counted(0, points).removeprefix("0 ")
    try:
        count = read_whole_number(word)
    except InvalidNumber as error:
        raise InvalidShoe(f"The count of {rank}: {error}") from None
    if count < 0:
        raise InvalidShoe(f"The count of {rank} cannot be negative, as {word} is.")
    return count
