"""Showing players' names, which need not be unique and may run right to left."""

import unicodedata
from collections import Counter
from collections.abc import Iterable

from tables.accounts.models import Player


def tell_apart(players: Iterable[tuple[int, str]]) -> dict[int, str]:
    """A label for each id: its name, or "Sam #12" if another of these players is a Sam too."""
    names = dict(players)
    folded = {player: Player.normalize_username(name) for player, name in names.items()}
    uses = Counter(folded.values())
    return {
        player: f"{name} #{player}" if uses[folded[player]] > 1 else name
        for player, name in names.items()
    }


def isolate(name: str) -> str:
    """What <bdi> does, for plain text such as a title: the name cannot reorder its neighbours."""
    return f"\N{FIRST STRONG ISOLATE}{name}\N{POP DIRECTIONAL ISOLATE}"


def left_to_right(name: str) -> str:
    """For the start of a phrase, such as a table's name, that must not take its direction."""
    if any(unicodedata.bidirectional(character) in ("R", "AL") for character in name):
        # Not `isolate`: a <bdi> around the phrase would look inside it for the first letter.
        return f"\N{LEFT-TO-RIGHT MARK}{name}"
    return name
