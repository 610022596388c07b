"""What each preset's button fills in."""

from tables.engine.blackjack.presets import PRESETS
from tables.engine.blackjack.rule_spec import Group
from tables.engine.blackjack.rules import rules_in
from tables.engine.blackjack.words import details, headline

# A preset is a game. The stakes, the seats, the pace and the side bets stay as they are.
_GAME = rules_in(Group.SHOE, Group.DEALER, Group.PLAYS)

PRESET_FIELDS = {
    preset: {name: getattr(rules, name) for name in _GAME} for preset, rules in PRESETS.items()
}
PRESET_WORDS = {
    preset: ". ".join(headline(rules) + details(rules)) + "." for preset, rules in PRESETS.items()
}
