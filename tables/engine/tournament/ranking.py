"""The order of the field, and the cut."""

from collections.abc import Mapping
from typing import NamedTuple

from tables.engine.shuffle import DrawBelow, shuffled
from tables.engine.table.heat_state import Scorecard
from tables.engine.tournament.state import TieBreak

Cards = Mapping[int, Scorecard]  # by player


class Place(NamedTuple):
    player: int
    place: int


def rank(qualifying: Cards, final: Cards) -> list[Place]:
    """Finalists, then the rest. Equals share a place, and stand as the cut would take them."""
    rest = {player: card for player, card in qualifying.items() if player not in final}
    places: list[Place] = []
    for cards in (final, rest):
        above = None
        for player in _best_first(cards):
            merit = _merit(cards[player])
            places.append(Place(player, places[-1].place if merit == above else len(places) + 1))
            above = merit
    return places


def cut(cards: Cards, seats: int, draw: DrawBelow) -> dict[int, TieBreak | None]:
    """Who goes through, each with the tie-break that took them there, if one did."""
    still_in = [player for player, card in cards.items() if card.exit is None]
    order = _best_first({player: cards[player] for player in shuffled(still_in, draw)})
    through: dict[int, TieBreak | None] = dict.fromkeys(order[:seats])
    if len(order) > seats:
        beaten, rounds = cards[order[seats]], _most_rounds(cards)
        for player in through:
            if _form(cards[player], rounds) == _form(beaten, rounds):
                through[player] = TieBreak.DRAW
            elif cards[player].chips == beaten.chips:
                through[player] = TieBreak.RECENT
    return through


def _best_first(cards: Cards) -> list[int]:
    """Those whom nothing parts keep the order that they came in."""
    rounds = _most_rounds(cards)
    return sorted(cards, key=lambda p: (_merit(cards[p]), _form(cards[p], rounds)), reverse=True)


def _merit(card: Scorecard) -> tuple[int, int, int]:
    if card.exit is None:
        return 1, card.chips, 0
    return 0, card.last_round, card.stack_after(card.last_round - 1)


def _form(card: Scorecard, rounds: int) -> list[int]:
    """Their stack after each round, the latest first: the greater was ahead most recently."""
    return [card.stack_after(round_) for round_ in range(rounds, -1, -1)]


def _most_rounds(cards: Cards) -> int:
    return max((card.last_round for card in cards.values()), default=0)
