"""What a round would pay for each end to the dealer's hand, once every player has acted."""

from enum import StrEnum
from typing import NoReturn

from msgspec.structs import replace

from tables.engine.blackjack import settlement
from tables.engine.blackjack.results import RoundResult
from tables.engine.blackjack.round import Round
from tables.engine.blackjack.rules import Rules
from tables.engine.blackjack.step import RoundStep
from tables.engine.cards import parse_cards


class DealerHand(StrEnum):
    """In the order in which `odds/endings.py` numbers them."""

    SEVENTEEN = "17"
    EIGHTEEN = "18"
    NINETEEN = "19"
    TWENTY = "20"
    TWENTY_ONE = "21"
    NATURAL = "natural"
    BUST = "bust"
    NO_CARDS = "no_cards"  # the shoe and its discards run out, so the round is void


# Side bets were decided at the deal, so any two hands of one kind pay the same.
_EXAMPLES = dict(
    zip(
        DealerHand,
        map(parse_cards, ["KS 7S", "KS 8S", "KS 9S", "KS QS", "KS 5S 6S", "KS AS", "KS 6S QS"]),
        strict=False,
    )
)


def results_by_hand(rules: Rules, round_: Round) -> dict[DealerHand, RoundResult]:
    """Backers are left out. The dealer's own cards are not read."""
    results = {}
    for hand, cards in _EXAMPLES.items():
        step = RoundStep(rules, replace(round_, dealer=cards, behind={}), _no_card, lambda _: None)
        settlement.settle(step)
        assert step.result is not None
        results[hand] = step.result
    return results


def _no_card() -> NoReturn:
    raise AssertionError("Settling draws no card.")
