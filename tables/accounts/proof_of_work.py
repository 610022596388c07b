"""What tells a person from a guesser at the same address: the person can spend more on one guess.

A request that cannot be checked yet is answered with a page that hashes a challenge, and sends the
request again with the lowest hash that it found. The lowest hashes go first.
"""

from hashlib import sha256
from secrets import token_hex

from django.core.signing import BadSignature, TimestampSigner
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers

from tables.accounts.token_bucket import Buckets, Limit

FIELD = "proof_of_work"  # the challenge, a space and a number
FEWEST_TRIES = 2**18  # on average
GOOD_FOR_SECONDS = 60
FIRST_SECONDS, LATER_SECONDS = 1, 10  # of hashing


def ask(request: HttpRequest) -> HttpResponse:
    context = {
        "method": request.method,
        "fields": _fields(request),
        "challenge": _signer(request).sign(token_hex(8)),
        "tries": FEWEST_TRIES,
        "seconds": LATER_SECONDS if FIELD in _sent(request) else FIRST_SECONDS,
    }
    response = render(request, "accounts/proof_of_work.html", context, status=429)
    response["Retry-After"] = 10
    add_never_cache_headers(response)  # it may hold a password
    return response


def spend(request: HttpRequest, buckets: Buckets) -> int:
    """How many tries the request's proof is worth. 0 if it has none, or one that is no good."""
    challenge, _, number = _sent(request).get(FIELD, "").partition(" ")
    if not challenge:
        return 0
    try:
        _signer(request).unsign(challenge, max_age=GOOD_FOR_SECONDS)
        # Hashed first, so that each try is one block of SHA-256.
        tried = sha256(challenge.encode()).digest() + int(number).to_bytes(4)
    except (BadSignature, ValueError, OverflowError):
        return 0
    tries = 2**256 // (1 + int.from_bytes(sha256(tried).digest()))
    once = Limit((FIELD, challenge), 1 / GOOD_FOR_SECONDS, 1)
    return tries if tries >= FEWEST_TRIES and buckets.take(once) else 0


def _sent(request: HttpRequest) -> QueryDict:
    return request.POST if request.method == "POST" else request.GET


def _fields(request: HttpRequest) -> list[tuple[str, str]]:
    sent = _sent(request)
    return [(name, value) for name in sent if name != FIELD for value in sent.getlist(name)]


def _signer(request: HttpRequest) -> TimestampSigner:
    """A challenge is good only for the request that it was made for."""
    return TimestampSigner(salt=f"{FIELD} {request.path!r} {_fields(request)!r}")
