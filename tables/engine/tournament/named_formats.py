"""The formats that the form offers by name. benchmarks/tournament_formats.py compares them."""

from typing import NamedTuple

from msgspec.structs import replace

from tables.engine.blackjack.rules import Rules
from tables.engine.text import Text, msg, pmsg
from tables.engine.tournament.state import TOURNAMENT_RULES, Format

# All that a named format decides.
_SHAPE = ("rounds", "final_rounds", "final_seats", "min_doubles_every", "knock_outs", "rebuys")
_LIMITS = ("min_bet", "max_bet")
FIELDS = (*_SHAPE, *_LIMITS)


class NamedFormat(NamedTuple):
    name: Text
    about: Text
    format: Format
    rules: Rules = TOURNAMENT_RULES

    @property
    def settings(self) -> dict[str, int]:
        shape = {name: getattr(self.format, name) for name in _SHAPE}
        return shape | {name: getattr(self.rules, name) for name in _LIMITS}


LEADING = "party"
NAMED_FORMATS = {
    "party": NamedFormat(
        pmsg("a tournament’s format", "Party"),
        msg("Big bets, a rising minimum, and a second chance for anyone who goes out early."),
        Format(rounds=15, final_rounds=7, final_seats=6, min_doubles_every=5, rebuys=1),
        # A high minimum would take the risks that win on a minimum bettor's behalf.
        # A high maximum lets whoever is behind catch up in the last rounds.
        replace(TOURNAMENT_RULES, min_bet=5, max_bet=1000),
    ),
    "knock_out": NamedFormat(
        pmsg("a tournament’s format", "Knock-out"),
        msg("The final loses its smallest stack every second round, until three are left."),
        Format(rounds=10, final_rounds=9, min_doubles_every=4, knock_outs=True),
    ),
    "quick": NamedFormat(
        pmsg("a tournament’s format", "Quick"),
        msg("Half as long, and the minimum bet rises fast."),
        Format(rounds=6, final_rounds=5, final_seats=5, min_doubles_every=2),
    ),
    "classic": NamedFormat(
        pmsg("a tournament’s format", "Classic"),
        msg("The same limits from first to last."),
        Format(),
    ),
}
