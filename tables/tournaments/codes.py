"""The short code that people type to find a tournament."""

import unicodedata

from django.http import HttpRequest
from django.utils.crypto import get_random_string

from tables.accounts import guesses
from tables.engine.refusal import ErrorCode, Refusal
from tables.engine.text import msg, nmsg
from tables.engine.tournament.stored import TOURNAMENTS
from tables.live.models.timestamps import now_ms
from tables.tournaments.models import Tournament

# None of these is easily taken for another, or for a character that is left out.
ALPHABET = "ACDEFHJKMNPRTWXY3479"
LENGTH = 8
LONGEST_TYPED = 100
KEPT_AFTER_THE_END_MS = 24 * 3_600_000


def new_code() -> str:
    while True:
        code = get_random_string(LENGTH, ALPHABET)
        if not Tournament.objects.filter(code=code).exists():
            return code


def spaced(code: str) -> str:
    return f"{code[: LENGTH // 2]} {code[LENGTH // 2 :]}"


def works(tournament: Tournament) -> bool:
    """Play again passes the code on to the next tournament."""
    state = TOURNAMENTS.decode(tournament.state)
    has_lapsed = state.is_finished and now_ms() > state.since + KEPT_AFTER_THE_END_MS
    return tournament.code is not None and not has_lapsed


def find_by_code(request: HttpRequest, typed: str) -> Tournament:
    """Raises `Refusal`."""
    plain = unicodedata.normalize("NFKC", typed[:LONGEST_TYPED]).upper()
    code = "".join(character for character in plain if character.isalnum())
    if len(code) != LENGTH:
        reason = nmsg(
            "A code has %(count)s letter or digit.",
            "A code has %(count)s letters and digits.",
            LENGTH,
        )
        raise Refusal(ErrorCode.BAD_INPUT, reason)
    guess = guesses.of_shared_secret(request, "tournament code")
    found = Tournament.objects.filter(code=code).first()
    if found and works(found):
        guess.was_right()
        return found
    reason = msg("No tournament has that code. Check it: a code ends a day after its tournament.")
    raise Refusal(ErrorCode.BAD_INPUT, reason)
