"""The formats that the form offers by name. benchmarks/tournament_formats.py compares them."""

from typing import NamedTuple

from tables.engine.text import Text, msg, pmsg
from tables.engine.tournament.state import Format

# All that a named format decides.
FIELDS = ("rounds", "final_rounds", "final_seats", "min_doubles_every", "knock_outs", "rebuys")


class NamedFormat(NamedTuple):
    name: Text
    about: Text
    format: Format

    @property
    def settings(self) -> dict[str, int]:
        return {name: getattr(self.format, name) for name in FIELDS}


LEADING = "party"
NAMED_FORMATS = {
    "party": NamedFormat(
        pmsg("a tournament’s format", "Party"),
        msg("The minimum bet keeps rising, and anyone who goes out early gets a second chance."),
        Format(rounds=12, final_rounds=7, min_doubles_every=3, rebuys=1),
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
