"""A language that brackets and lengthens every message: "Sign in" is "[Siiign iin]".

It takes German's place in a test's room, so its numbers, dates and lists are German's.
"""

import re
import sys
from itertools import cycle, islice
from math import ceil

import catalogues
from tests.support.own_words import BLANK_OR_TAG, LETTER, djangos_messages, forms_of

CODE = "de"
BRACKETED = re.compile(r"\[[^][]*\]")


def growth(message):
    """As in German, short labels grow most."""
    length = len(BLANK_OR_TAG.sub("", message))
    return 0.6 if length <= 10 else 0.4 if length <= 30 else 0.3


def translate(message, growth):
    """The brackets close round each blank, so that English put into one is outside them."""
    pieces = BLANK_OR_TAG.split(message)
    pieces[::2] = [_bracket(piece, growth) for piece in pieces[::2]]
    return "".join(pieces)


def _bracket(piece, growth):
    if not LETTER.search(piece):
        return piece
    words = piece.strip()
    letters = list(words)
    vowels = [place for place, letter in enumerate(words) if letter.lower() in "aeiouy"]
    # The two brackets are together as wide as a letter.
    for place in islice(cycle(vowels), max(ceil(len(words) * growth) - 1, 0)):
        letters[place] += words[place].lower()
    return piece.replace(words, f"[{''.join(letters)}]")


def room_options(folder):
    """Compiles it into `folder`, and gives the arguments for a `Room` that speaks it."""
    files = folder / CODE / "LC_MESSAGES"
    catalogue = catalogues.updated(CODE, files / "django.po", catalogues.source_messages())
    for message in filter(lambda message: message.id, catalogue):
        forms = [translate(form, growth(form)) for form in forms_of(message.id)]
        message.string = tuple(forms) if message.pluralizable else forms[0]
    for message in djangos_messages(CODE):  # such as a form's errors, which are long enough
        if not catalogue.get(message.id, message.context):
            forms = [translate(form, 0) for form in forms_of(message.string)]
            string = tuple(forms) if message.pluralizable else forms[0]
            catalogue.add(message.id, string, context=message.context)
    files.mkdir(parents=True)
    for name, content in catalogues.compiled(catalogue).items():
        (files / name).write_bytes(content)
    launcher = "tests.support.serve_with_catalogues"
    return {"program": (sys.executable, "-m", launcher, str(folder))}
