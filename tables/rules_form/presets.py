"""What each preset's button fills in."""

from typing import NamedTuple

from tables.engine.blackjack.presets import PRESET_NAMES, PRESETS
from tables.engine.blackjack.rule_spec import Group
from tables.engine.blackjack.rules import rules_in
from tables.engine.blackjack.words import summary
from tables.engine.typed_numbers import write_number
from tables.language.words import current_language, say

# A preset is a game. The stakes, the seats, the pace and the side bets stay as they are.
_GAME = rules_in(Group.SHOE, Group.DEALER, Group.PLAYS)


class PresetButton(NamedTuple):
    key: str  # in `preset_fields`
    name: str
    words: str


def preset_buttons() -> list[PresetButton]:
    return [
        PresetButton(key, say(PRESET_NAMES[key]), summary(rules, current_language()))
        for key, rules in PRESETS.items()
    ]


def preset_fields() -> dict[str, dict[str, object]]:
    return {
        key: {name: _as_in_its_field(getattr(rules, name)) for name in _GAME}
        for key, rules in PRESETS.items()
    }


def _as_in_its_field(value: object) -> object:
    return write_number(value, current_language()) if isinstance(value, float) else value
