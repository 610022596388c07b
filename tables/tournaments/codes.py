"""The short code that people type to find a tournament."""

import unicodedata

from django.http import HttpRequest
from django.utils.crypto import get_random_string

from tables.accounts import guesses
from tables.engine.refusal import ErrorCode, Refusal
from tables.tournaments.models import Tournament

# None of these is easily taken for another, or for a character that is left out.
ALPHABET = "ACDEFHJKMNPRTWXY3479"
LENGTH = 8
LONGEST_TYPED = 100


def new_code() -> str:
    while True:
        code = get_random_string(LENGTH, ALPHABET)
        if not Tournament.objects.filter(code=code).exists():
            return code


def spaced(code: str) -> str:
    return f"{code[: LENGTH // 2]} {code[LENGTH // 2 :]}"


def find_by_code(request: HttpRequest, typed: str) -> Tournament:
    """Raises `Refusal`."""
    plain = unicodedata.normalize("NFKC", typed[:LONGEST_TYPED]).upper()
    code = "".join(character for character in plain if character.isalnum())
    if len(code) != LENGTH:
        raise Refusal(ErrorCode.BAD_INPUT, f"A code has {LENGTH} letters and digits.")
    guess = guesses.of_shared_secret(request, "tournament code")
    if found := Tournament.objects.filter(code=code).first():
        guess.was_right()
        return found
    reason = "No tournament has that code. Check it: a code ends with its tournament."
    raise Refusal(ErrorCode.BAD_INPUT, reason)
