"""Well-known games, to start a table from."""

from tables.engine.blackjack.rule_values import (
    DealerRule,
    DoubleOn,
    HoleCard,
    NaturalTakes,
    Surrender,
)
from tables.engine.blackjack.rules import Rules
from tables.engine.text import msg

_GAMES = {
    # Translators: the name of a well-known set of blackjack rules.
    msg("Vegas Strip"): Rules(decks=4, resplit_aces=True),
    # Translators: the name of a well-known set of blackjack rules.
    msg("Atlantic City"): Rules(decks=8, surrender=Surrender.LATE),
    # Translators: the name of a well-known set of blackjack rules.
    msg("European"): Rules(hole_card=HoleCard.NONE, double_on=DoubleOn.NINE_TO_ELEVEN, max_hands=2),
    msg("Single deck"): Rules(
        decks=1, dealer_rule=DealerRule.H17, double_after_split=False, penetration=0.5, seat_count=5
    ),
    # Translators: the name of a well-known set of blackjack rules.
    msg("Australian"): Rules(
        decks=8,
        hole_card=HoleCard.NONE,
        natural_takes=NaturalTakes.ORIGINAL,
        double_on=DoubleOn.NINE_TO_ELEVEN,
        max_hands=3,
    ),
    # Translators: the name of a well-known set of blackjack rules.
    msg("Macau"): Rules(
        hole_card=HoleCard.NONE,
        natural_takes=NaturalTakes.ORIGINAL,
        surrender=Surrender.EARLY_NO_ACE,
    ),
    # Translators: the name of a well-known set of blackjack rules.
    msg("Atlantic City 1978"): Rules(surrender=Surrender.EARLY, max_hands=2),
    # Translators: the name of a well-known set of blackjack rules.
    msg("Five-card Charlie"): Rules(charlie=5),
}

# Code and pages know a preset by its English name.
PRESETS = {str(name): rules for name, rules in _GAMES.items()}
PRESET_NAMES = {str(name): name for name in _GAMES}
