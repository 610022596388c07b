"""Finding a player's name in what someone else typed."""

import re
from collections.abc import Iterable

from tables.players.everyday_words import EVERYDAY_WORDS

BLANK = "[erased]"


class Mentions:
    """Whole words, in any letter case. A single letter is too likely to be something else.

    With `spare_words`, a name that is also an everyday word or a number counts only where its
    capital shows that it is a name: in "thanks, Max", but not in "Max bet" or "bet the max".
    """

    def __init__(self, names: Iterable[str], *, spare_words: bool = False) -> None:
        choices = [re.escape(BLANK)]  # it matches itself, so that blanking again changes nothing
        for name in sorted({name for name in names if len(name) > 1}, key=len, reverse=True):
            whole_word = rf"(?<!\w){re.escape(name)}(?!\w|['’]t\b)"  # Don is not in "don't"
            if not (spare_words and _is_everyday(name)):
                choices.append(whole_word)
            elif name.istitle():
                choices.append(rf"(?<=[\w,] )(?-i:{whole_word})")
        self._pattern = re.compile("|".join(choices), re.IGNORECASE)

    def blank_out(self, text: str) -> str:
        return self._pattern.sub(BLANK, text)

    def are_in(self, text: str) -> bool:
        return self.blank_out(text) != text


def _is_everyday(name: str) -> bool:
    words = re.findall(r"\w+", name.casefold())
    return bool(words) and all(word in EVERYDAY_WORDS or word.isdigit() for word in words)
