"""Well-known games, to start a table from."""

from tables.engine.blackjack.rule_values import (
    DealerRule,
    DoubleOn,
    HoleCard,
    NaturalTakes,
    Surrender,
)
from tables.engine.blackjack.rules import Rules

PRESETS: dict[str, Rules] = {
    "Vegas Strip": Rules(decks=4, resplit_aces=True),
    "Atlantic City": Rules(decks=8, surrender=Surrender.LATE),
    "European": Rules(hole_card=HoleCard.NONE, double_on=DoubleOn.NINE_TO_ELEVEN, max_hands=2),
    "Single deck": Rules(
        decks=1, dealer_rule=DealerRule.H17, double_after_split=False, penetration=0.5, seat_count=5
    ),
    "Australian": Rules(
        decks=8,
        hole_card=HoleCard.NONE,
        natural_takes=NaturalTakes.ORIGINAL,
        double_on=DoubleOn.NINE_TO_ELEVEN,
        max_hands=3,
    ),
    "Macau": Rules(
        hole_card=HoleCard.NONE,
        natural_takes=NaturalTakes.ORIGINAL,
        surrender=Surrender.EARLY_NO_ACE,
    ),
    "Atlantic City 1978": Rules(surrender=Surrender.EARLY, max_hands=2),
    "Five-card Charlie": Rules(charlie=5),
}
