"""Tidying what people type for others to read."""

import re
import unicodedata

# Control characters, and the marks that would reverse the text around them.
_UNWANTED = re.compile("[\x00-\x08\x0e-\x1b\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff]")
# Unicode files these as letters or symbols, but they draw nothing.
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0\ufffc\U0001d159"
# Phones get each year's new emoji well before Python has heard of them.
_EMOJI_BLOCKS = range(0x1F300, 0x1FB00)
# Normalising joins at most four characters into one.
MOST_SHRINKAGE = 4
LONGEST_LINE = 200


def one_line(text: str) -> str:
    """One line in any script, or "" if nothing in it could be seen.

    Normalising takes quadratic time in a run of combining marks, and stops every thread. So it is
    skipped for text that would be over `LONGEST_LINE` anyway, which the caller must refuse.
    """
    line = " ".join(_UNWANTED.sub("", text).split())
    if len(line) <= LONGEST_LINE * MOST_SHRINKAGE:
        line = unicodedata.normalize("NFC", line)
    return line if any(_visible(character) for character in line) else ""


def _visible(character: str) -> bool:
    category = unicodedata.category(character)
    if category == "Cn":  # unassigned
        return ord(character) in _EMOJI_BLOCKS
    return category[0] not in "ZM" and category != "Cf" and character not in _BLANKS
