"""How often an address may make players, try passwords and send forms, in each process."""

from http import HTTPStatus
from typing import cast

from django.conf import settings
from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from casino.accounts import refused_name
from casino.accounts.addresses import AddressLimiter, network_of
from casino.accounts.models import USERNAME_LENGTH, Player
from casino.forms.screening import objection_to_form

PER_MINUTE = 120
FORMS_PER_MINUTE = 600
BYTES_PER_FORM = 4096  # a larger one counts as several
REFUSED_PER_MINUTE = 120


def new_address_limiter() -> AddressLimiter:
    return AddressLimiter()


class Allowance:
    """How many of `what`, such as "new players", the request's address has left."""

    def __init__(self, request: HttpRequest, what: str, most: int, minutes: int = 1) -> None:
        self._limiter: AddressLimiter = cast(ASGIRequest, request).scope["address_limiter"]
        self._most, self._seconds = most, minutes * 60
        self._key = (what, network_of(request.META.get("REMOTE_ADDR", "")))

    def is_spent(self) -> bool:
        return self._limiter.count(self._key) >= self._most

    def spend(self, cost: int = 1) -> bool:
        """False if there is not enough left."""
        return self._limiter.hit(self._key, self._most, self._seconds, cost)


def refuse_if_too_many(
    request: HttpRequest, what: str, per_minute: int | None = None
) -> HttpResponse | None:
    """Count one more of `what` against the request's address."""
    allowance = Allowance(request, what, per_minute or PER_MINUTE)
    return None if allowance.spend() else _wait_a_minute(request, what)


class LimitForms(MiddlewareMixin):
    """Even a refused form costs work, and a flood of them would delay play."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        if request.method != "POST":
            return None
        if _refusals(request).is_spent():
            return _wait_a_minute(request, "refused forms")
        cost = 1 + len(request.body) // BYTES_PER_FORM
        if not Allowance(request, "forms", FORMS_PER_MINUTE).spend(cost):
            return _wait_a_minute(request, "forms")
        if reason := objection_to_form(request):
            context = {"title": "That form could not be read", "reason": reason}
            return render(request, "refused.html", context, status=400)
        return None

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if request.method == "POST" and _is_refusal(response):
            _refusals(request).spend()
        return response


def _refusals(request: HttpRequest) -> Allowance:
    return Allowance(request, "refused forms", REFUSED_PER_MINUTE)


def _is_refusal(response: HttpResponse) -> bool:
    """A form that has acted redirects, or answers a script. Being told to wait is no mistake."""
    if response.status_code == HTTPStatus.OK:
        return response.get("Content-Type", "").startswith("text/html")
    if response.status_code == HTTPStatus.TOO_MANY_REQUESTS:
        return False
    return 400 <= response.status_code < 500 or refused_name.COOKIE in response.cookies


def locked_out(request: HttpRequest, *_: object) -> HttpResponse:
    """What django-axes answers, once a username has had too many wrong passwords from here."""
    seconds = settings.AXES_COOLOFF_TIME.seconds
    reason = f"Too many wrong passwords for that username. Try again in {seconds // 60} minutes."
    return _too_many(request, reason, seconds)


def attempted_username(request: HttpRequest, credentials: dict[str, str] | None) -> str:
    username = Player.normalize_username((credentials or request.POST).get("username"))
    return str(username[:USERNAME_LENGTH])


def _wait_a_minute(request: HttpRequest, what: str) -> HttpResponse:
    return _too_many(request, f"Too many {what} from your address. Try again in a minute.", 60)


def _too_many(request: HttpRequest, reason: str, seconds: int) -> HttpResponse:
    response = render(request, "refused.html", {"title": "Not so fast", "reason": reason})
    response.status_code = 429
    response["Retry-After"] = seconds
    return response
