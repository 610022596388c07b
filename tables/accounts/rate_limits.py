"""How often a visitor may make players and send forms, in each process.

A signed-in player is counted alone. Everyone else is counted with the others at their address,
where those who have just been let in are counted apart from strangers.
"""

from http import HTTPStatus
from typing import cast

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.core.handlers.asgi import ASGIRequest
from django.core.signing import BadSignature, TimestampSigner
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import CsrfViewMiddleware
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from tables.accounts import guesses, proof_of_work, refused_name
from tables.accounts.addresses import PEOPLE_PER_ADDRESS, network_of
from tables.accounts.token_bucket import Buckets, Limit
from tables.engine.text import msg
from tables.forms.cookies import set_private_cookie
from tables.forms.screening import objection_to_form
from tables.language.words import say

# Each is for a minute, and as many may come at once.
PER_MINUTE = 2 * PEOPLE_PER_ADDRESS  # new players
PER_PLAYER = 20  # tries to make an account or change its password
FORMS_PER_MINUTE = 30 * PEOPLE_PER_ADDRESS  # a drill sends many, with or without a name
FORMS_PER_PLAYER = 600
REFUSED_PER_MINUTE = 4 * PEOPLE_PER_ADDRESS
REFUSED_PER_PLAYER = 120
BYTES_PER_FORM = 4096  # a larger one counts as several

LET_IN_COOKIE = "soft17_let_in"
LET_IN_SECONDS = 3600

TOO_MANY_FROM_YOU = {
    "forms": msg("Too many forms from you. Try again in a minute."),
    "refused forms": msg("Too many refused forms from you. Try again in a minute."),
    "new players": msg("Too many new players from you. Try again in a minute."),
    "password changes": msg("Too many password changes from you. Try again in a minute."),
}
TOO_MANY_FROM_ADDRESS = {
    "forms": msg("Too many forms from your address. Try again in a minute."),
    "refused forms": msg("Too many refused forms from your address. Try again in a minute."),
    "new players": msg("Too many new players from your address. Try again in a minute."),
}


def new_address_limiter() -> Buckets:
    return Buckets()


def count_apart(response: HttpResponse, path: str) -> None:
    """For a while, count this browser's forms under `path` apart from those of strangers.

    So someone at its address who has no invitation or link cannot use up the forms that it needs.
    """
    signed = TimestampSigner(salt=LET_IN_COOKIE).sign(path)
    set_private_cookie(response, LET_IN_COOKIE, signed, LET_IN_SECONDS)


class Allowance:
    """How many of `what`, such as "forms", the player or else the request's address has left."""

    def __init__(
        self,
        request: HttpRequest,
        what: str,
        per_address: int,
        per_player: int,
        player: int | None = None,
    ) -> None:
        self._buckets: Buckets = cast(ASGIRequest, request).scope["address_limiter"]
        self._what, self._reasons = what, TOO_MANY_FROM_YOU if player else TOO_MANY_FROM_ADDRESS
        count = per_player if player else per_address
        key = what, player or _crowd_of(request)
        self._limit = Limit(key, count / 60, count)

    def is_spent(self) -> bool:
        return not self._buckets.has(self._limit)

    def spend(self, cost: int = 1) -> bool:
        """False if there is not enough left."""
        return self._buckets.take(self._limit, tokens=cost)

    def refuse(self, request: HttpRequest) -> HttpResponse:
        context = {"title": _("Not so fast"), "reason": say(self._reasons[self._what])}
        response = render(request, "refused.html", context, status=HTTPStatus.TOO_MANY_REQUESTS)
        response["Retry-After"] = 60
        return response


def refuse_if_too_many(request: HttpRequest, what: str) -> HttpResponse | None:
    """Count one more of `what` against the visitor."""
    allowance = Allowance(request, what, PER_MINUTE, PER_PLAYER, request.user.pk)
    return None if allowance.spend() else allowance.refuse(request)


class LimitForms(MiddlewareMixin):
    """Even a refused form costs work, and a flood of them would delay play."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        scope = cast(ASGIRequest, request).scope
        if (paid := scope.get("paid_guess")) and paid.work:
            return None
        is_small = len(request.body) < BYTES_PER_FORM  # a large one is counted before it is read
        objection = objection_to_form(request) if is_small else None
        may_work = is_small and not objection
        work = proof_of_work.spend(request, scope["address_limiter"]) if may_work else 0
        if work and _passes_csrf_check(request):
            return _wait_for_turn(request, guesses.with_work(request, work))
        if request.method != "POST":
            return None
        player = _player_in_cookies(request)
        refusals = Allowance(
            request, "refused forms", REFUSED_PER_MINUTE, REFUSED_PER_PLAYER, player
        )
        forms = Allowance(request, "forms", FORMS_PER_MINUTE, FORMS_PER_PLAYER, player)
        if refusals.is_spent() or not forms.spend(1 + len(request.body) // BYTES_PER_FORM):
            # Someone else at the address, such as a guesser, may have used them up.
            is_page = "text/html" in request.headers.get("Accept", "")
            if may_work and is_page and not player and _passes_csrf_check(request):
                return proof_of_work.ask(request)
            return (refusals if refusals.is_spent() else forms).refuse(request)
        vars(request)["refusals"] = refusals
        if reason := objection or objection_to_form(request):
            context = {"title": _("That form could not be read"), "reason": say(reason)}
            return render(request, "refused.html", context, status=400)
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return _wait_for_turn(request, error.guess) if isinstance(error, guesses.MustWait) else None

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if (refusals := vars(request).get("refusals")) and _is_refusal(response):
            refusals.spend()
        # Turns are scarce so as to slow guessing, and a good form with no guess in it needs none.
        paid = cast(ASGIRequest, request).scope.get("paid_guess")
        if paid and paid.work and not paid.is_checked and not _is_refusal(response):
            paid.was_right()
        return response


def _crowd_of(request: HttpRequest) -> tuple[str, str]:
    network = network_of(request.META.get("REMOTE_ADDR", ""))
    signed = request.COOKIES.get(LET_IN_COOKIE, "")
    try:
        path = TimestampSigner(salt=LET_IN_COOKIE).unsign(signed, max_age=LET_IN_SECONDS)
    except BadSignature:
        return network, ""
    return network, path if request.path.startswith(path) else ""


def _wait_for_turn(request: HttpRequest, guess: guesses.Guess) -> HttpResponse:
    response = proof_of_work.ask(request)
    vars(response)["waiting_guess"] = guess  # the response is sent only if no turn comes
    return response


def _passes_csrf_check(request: HttpRequest) -> bool:
    """Another site's form must not be sent again as if it were the room's."""
    csrf = CsrfViewMiddleware(proof_of_work.ask)
    return csrf.process_view(request, proof_of_work.ask, (), {}) is None


def _player_in_cookies(request: HttpRequest) -> int | None:
    """Forms are counted before any work is done for them, so there is no `request.user` yet."""
    session = SessionStore(request.COOKIES.get(settings.SESSION_COOKIE_NAME))
    player = session.get(SESSION_KEY)
    return int(player) if player else None


def _is_refusal(response: HttpResponse) -> bool:
    """A form that has acted redirects, or answers a script. Being told to wait is no mistake."""
    if response.status_code == HTTPStatus.OK:
        return response.get("Content-Type", "").startswith("text/html")
    if response.status_code == HTTPStatus.TOO_MANY_REQUESTS:
        return False
    return 400 <= response.status_code < 500 or refused_name.COOKIE in response.cookies
