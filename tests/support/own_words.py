"""Whether what a page says is in its reader's language."""

import re
from functools import cache
from html import unescape
from pathlib import Path

import django
from babel import Locale
from babel.dates import format_skeleton
from babel.messages.mofile import read_mo
from django.utils.translation import to_locale

from casino.config.languages import LOCALE_DIR, SOURCE_LANGUAGE
from tables.engine.blackjack.counting.systems import SYSTEMS

LETTER = re.compile(r"[^\W\d_]")
# Django's own messages have more kinds of blank than the room's.
BLANK_OR_TAG = re.compile(r"(%(?:\(\w+\))?[sdr%]|\{\w*\}|<[^<>]+>|&\w+;)")
DIRECTION_MARKS = re.compile("[\u061c\u200e\u200f\u2066-\u2069]")
# Chinese has no spaces, and Arabic joins "and" to the next word, so only these end a word.
LATIN = "A-Za-zÀ-ÖØ-öø-ÿ"

# All that may stand outside a message, besides what people typed and whatever has no letters.
NEVER_TRANSLATED = [
    *("Soft 17", "CSV", "UTC", r"--host 0\.0\.0\.0"),
    *(system.name for system in SYSTEMS.values()),
    r"[AJQK]",  # a card's rank
    r"(?:10|[2-9AJQK])[SHDC]",  # a card, as a shoe's record writes it
    r"[0-9a-f]{32,}",  # a seed or a commitment
    r"(?:http://)?\d+\.\d+\.\d+\.\d+:\d+/\S*",  # the room's address
]


def forms_of(message):
    return [message] if isinstance(message, str) else list(message)


def _messages(folder, code):
    with (folder / to_locale(code) / "LC_MESSAGES/django.mo").open("rb") as file:
        return [message for message in read_mo(file) if message.id]


def djangos_messages(code):
    folders = ("conf", "contrib/auth", "contrib/admin")
    root = Path(django.__file__).parent
    return [message for each in folders for message in _messages(root / each / "locale", code)]


def _without(pattern, text):
    return re.sub(f"(?<![{LATIN}])(?:{pattern})(?![{LATIN}])", " ", text)


@cache
def _locales_own_words(code):
    """Its "and" and "or", and dates, which come from `Intl` and Babel instead of a catalogue."""
    locale = Locale.parse(code, sep="-")
    names = [
        *(locale.list_patterns[style] for style in ("standard", "or")),
        *(locale.months["format"][width] for width in ("abbreviated", "wide")),
        *(locale.days["format"][width] for width in ("abbreviated", "wide")),
    ]
    words = " ".join(name for each in names for name in each.values())
    words += f" {format_skeleton('MMMMd', locale=locale)}"  # "30 de diciembre"
    return "|".join(sorted(set(re.findall(f"{LETTER.pattern}+", words)), key=len, reverse=True))


def stray_words(rest, code, typed):
    """The words in `rest`, a text without its messages, that nothing accounts for."""
    names = [re.escape(name) for name in sorted(typed, key=len, reverse=True)]
    allowed = "|".join([*names, *NEVER_TRANSLATED])
    rest = _without(allowed, DIRECTION_MARKS.sub("", rest))
    return re.findall(f"{LETTER.pattern}+", _without(_locales_own_words(code), rest))


def _plain(text):
    return " ".join(DIRECTION_MARKS.sub("", text).split())


class Wording:
    """A real language's messages, as the pieces between their blanks and tags."""

    def __init__(self, code):
        is_source = code == SOURCE_LANGUAGE
        catalogue = "de" if is_source else code  # English is the key of any catalogue
        self.pieces = {
            _plain(unescape(piece))
            for message in _messages(LOCALE_DIR, catalogue) + djangos_messages(catalogue)
            for form in forms_of(message.id if is_source else message.string)
            for piece in BLANK_OR_TAG.split(form)[::2]
            if LETTER.search(piece)
        }
        self._folded = {piece.lower() for piece in self.pieces}  # Django capitalises labels

    def without_messages(self, text):
        text = _plain(text)
        folded, rest = text.lower(), list(text)
        for piece in (piece for piece in self._folded if piece in folded):
            start = folded.find(piece)
            while start >= 0:
                end = start + len(piece)
                if not (_is_within_a_word(text, start) or _is_within_a_word(text, end)):
                    rest[start:end] = " " * len(piece)
                start = folded.find(piece, start + 1)
        return "".join(rest)


def _is_within_a_word(text, place):
    return place > 0 and re.fullmatch(f"[{LATIN}]{{2}}", text[place - 1 : place + 1])
