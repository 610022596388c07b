"""Finding a player's name in what someone else typed."""

import re
from collections.abc import Iterable

BLANK = "[erased]"


class Mentions:
    """Whole words, in any letter case. A single letter is too likely to be something else."""

    def __init__(self, names: Iterable[str]) -> None:
        longest_first = sorted({name for name in names if len(name) > 1}, key=len, reverse=True)
        # `BLANK` matches itself, so that blanking a text again changes nothing.
        choices = [re.escape(BLANK), *(rf"(?<!\w){re.escape(n)}(?!\w)" for n in longest_first)]
        self._pattern = re.compile("|".join(choices), re.IGNORECASE)

    def blank_out(self, text: str) -> str:
        return self._pattern.sub(BLANK, text)

    def are_in(self, text: str) -> bool:
        return self.blank_out(text) != text
