"""The cards that a player at the table has been shown, and so may count.

The burn card and a hole card that is face down stay among the unseen. Nothing here can tell them
from the cards in the shoe, as it is given only what is public.
"""

from collections.abc import Iterator, Sequence

from tables.engine.blackjack.events import Acted, Dealt, HoleShown
from tables.engine.blackjack.odds.unseen import Unseen, unseen_after
from tables.engine.blackjack.replay import replay_record
from tables.engine.blackjack.results import RoundRecord, RoundResult
from tables.engine.cards import DECK, Card

BURNED = 1


def shown_in(result: RoundResult) -> list[Card]:
    """A void round may have ended with its hole card down, so only its upcard is taken."""
    held = [card for seat in result.seats for hand in seat.hands for card in hand.cards]
    return [*held, *(result.dealer[:1] if result.void else result.dealer)]


def ran_dry(decks: int, earlier: Sequence[Card], on_table: Sequence[Card | None]) -> bool:
    """Whether the discards have been shuffled to finish this round."""
    return BURNED + len(earlier) + len(on_table) > decks * len(DECK)


def unseen_now(decks: int, earlier: Sequence[Card], on_table: Sequence[Card | None]) -> Unseen:
    """`earlier` is what this shoe's finished rounds showed. None is a card that is face down."""
    discards = () if ran_dry(decks, earlier, on_table) else earlier
    return unseen_after(decks, [*discards, *filter(None, on_table)])


def unseen_at_decisions(record: RoundRecord, earlier: Sequence[Card]) -> Iterator[Unseen]:
    """As each of a round's decisions was taken. Raises `Refusal` if it does not replay."""
    on_table: list[Card | None] = []
    for event in replay_record(record).events:
        match event:
            case Dealt(card=card):
                on_table.append(card)
            case HoleShown(card=card):
                on_table[on_table.index(None)] = card
            case Acted():
                yield unseen_now(record.rules.decks, earlier, on_table)
