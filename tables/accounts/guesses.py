"""Slows wrong passwords, passcodes and codes, from one address and from all of them together.

A view begins a guess before it checks one, and says so if it was right. A guess is paid for in
advance and refunded if right, so sending many at once gains nothing. One that cannot be paid for
yet raises `MustWait`. The request then waits in `casino.pages.guess_line`, and the view is run
again when its turn comes. A browser whose turn does not come soon earns one by `proof_of_work`.
"""

from dataclasses import dataclass, field
from http import HTTPStatus
from typing import cast

from django.conf import settings
from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare, salted_hmac

from tables.accounts.addresses import PEOPLE_PER_ADDRESS, network_of, provider_of
from tables.accounts.models import Player
from tables.accounts.token_bucket import Buckets, Limit
from tables.forms.cookies import set_private_cookie
from tables.forms.views import View

# Wrong guesses a second, once the first ones are used up.
FROM_ONE_ADDRESS = 1 / 10
FROM_ALL_ADDRESSES = 1 / 3
FOR_A_USERNAME_FROM_ONE_ADDRESS = 1 / 30
FOR_A_USERNAME_FROM_ALL_ADDRESSES = 1 / 10
WITH_PROOF_OF_WORK = 1 / 5  # of every kind together, on top of the others
FIRST_FOR_A_USERNAME = 10  # from one address, and twice as many from all
FIRST_FOR_ALL_USERNAMES = PEOPLE_PER_ADDRESS // 4  # each holds up other sign-ins while it is hashed
FIRST_FOR_A_SHARED_SECRET = PEOPLE_PER_ADDRESS

# OWASP calls this a device cookie. It shows that a browser has been signed in to an account.
KNOWN_BROWSER_COOKIE = "soft17_known"


@dataclass
class Guess:
    buckets: Buckets
    limits: tuple[Limit, ...]
    # The groups that its sender is in, widest first. A known browser is in none.
    groups: tuple[str, ...]
    work: int = 0  # how many tries its proof of work is worth
    is_checked: bool = field(default=False, compare=False)
    is_right: bool = field(default=False, compare=False)

    def pay(self) -> bool:
        return self.buckets.take(*self.limits)

    def was_right(self) -> None:
        self.is_right = True
        self.buckets.give_back(*self.limits)


class MustWait(Exception):
    def __init__(self, guess: Guess) -> None:
        self.guess = guess


def of_shared_secret(request: HttpRequest, what: str) -> Guess:
    """For something that a whole party types, such as "passcode". Raises `MustWait`."""
    limits = (
        Limit((what, _network(request)), FROM_ONE_ADDRESS, FIRST_FOR_A_SHARED_SECRET),
        Limit(what, FROM_ALL_ADDRESSES, FIRST_FOR_A_SHARED_SECRET),
    )
    return _begin(request, limits, _groups(request))


def of_password(request: HttpRequest, username: str) -> Guess:
    """Give the username as it is stored. An unknown one has the same limits. Raises `MustWait`."""
    hashed = Player.objects.filter(username=username).values_list("password", flat=True).first()
    account = _account_key(username, hashed or "")
    if constant_time_compare(request.COOKIES.get(KNOWN_BROWSER_COOKIE, ""), account):
        own = Limit((account, "known"), FOR_A_USERNAME_FROM_ONE_ADDRESS, FIRST_FOR_A_USERNAME)
        return _begin(request, (own,), groups=())
    limits = (
        Limit((account, _network(request)), FOR_A_USERNAME_FROM_ONE_ADDRESS, FIRST_FOR_A_USERNAME),
        Limit(account, FOR_A_USERNAME_FROM_ALL_ADDRESSES, 2 * FIRST_FOR_A_USERNAME),
        Limit("password", FROM_ALL_ADDRESSES, FIRST_FOR_ALL_USERNAMES),
    )
    # At one address, only the account tells a guesser's tries from other people's. Made-up
    # usernames share a group, or each would come to the line with a clean record.
    groups = _groups(request)
    return _begin(request, limits, (*groups, f"{groups[-1]} {account if hashed else 'nobody'}"))


def with_work(request: HttpRequest, work: int) -> Guess:
    """Once it is paid for, it stands for whichever guess the request makes."""
    buckets = cast(ASGIRequest, request).scope["address_limiter"]
    return Guess(buckets, (Limit("work", WITH_PROOF_OF_WORK, 1),), _groups(request), work)


def remember_browsers(get_response: View) -> View:
    """Middleware. Once a browser has signed in, strangers' guesses do not slow its next sign-in."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        has_acted = request.method == "POST" and response.status_code == HTTPStatus.FOUND
        if has_acted and isinstance(request.user, Player) and request.user.is_registered:
            account = _account_key(request.user.username, request.user.password)
            set_private_cookie(response, KNOWN_BROWSER_COOKIE, account, settings.SESSION_COOKIE_AGE)
        return response

    return middleware


def _account_key(username: str, hashed_password: str) -> str:
    """A new password changes it, which forgets the wrong guesses and the known browsers."""
    return salted_hmac("account", f"{username} {hashed_password}", algorithm="sha256").hexdigest()


def _begin(request: HttpRequest, limits: tuple[Limit, ...], groups: tuple[str, ...]) -> Guess:
    scope = cast(ASGIRequest, request).scope
    guess = Guess(scope["address_limiter"], limits, groups)
    paid: Guess | None = scope.get("paid_guess")
    if paid and (paid.work or paid == guess):
        paid.is_checked = True
        return paid
    is_behind_others = bool(groups and scope.get("waiting_guesses"))
    if is_behind_others or not guess.pay():
        raise MustWait(guess)
    return guess


def _network(request: HttpRequest) -> str:
    return network_of(request.META.get("REMOTE_ADDR", ""))


def _groups(request: HttpRequest) -> tuple[str, ...]:
    """Where X-Forwarded-For can be forged, honest visitors have none. So forgers are one group."""
    route = "forwarded" if "X-Forwarded-For" in request.headers else "direct"
    provider = provider_of(request.META.get("REMOTE_ADDR", ""))
    return route, f"{route} {provider}", f"{route} {_network(request)}"
