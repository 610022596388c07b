"""Gives the room cookies of its own: sites on one computer share theirs, whatever the port.

Django goes on using `sessionid` and `csrftoken`. On the way in they are filled from the room's own
cookies. On the way out they are copied to those, and are themselves set only if no other site is
using the name, so that clients which know only the usual names keep working.
"""

from http.cookies import SimpleCookie

from django.contrib.messages.storage import cookie, fallback, session
from django.http import HttpRequest, HttpResponse
from django.middleware import csrf

from tables.forms.cookies import set_private_cookie
from tables.forms.views import View
from tables.live.sockets.session_cookie import (
    SESSION,
    SessionStore,
    choose_session,
    is_foreign,
    own_cookie,
)

CSRF = "csrftoken"
# Starts the room's CSRF cookie when its secret was taken from a `csrftoken` of unknown origin.
BORROWED = "borrowed."
LONGEST_COOKIE = 4096  # all that a browser keeps


class _MessageCookie(cookie.CookieStorage):
    def __init__(self, request: HttpRequest) -> None:
        super().__init__(request)
        self.cookie_name = own_cookie("messages")


class MessageStorage(fallback.FallbackStorage):
    storage_classes = (_MessageCookie, session.SessionStorage)


def own_cookies(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        sent = {name: value for name, value in request.COOKIES.items() if _could_be_ours(value)}
        request.COOKIES = dict(sent)
        key, secret = choose_session(sent), _choose_csrf_secret(request, sent)
        for name, value in ((SESSION, key), (CSRF, secret)):
            request.COOKIES.pop(name, None)
            if value:
                request.COOKIES[name] = value
        response = get_response(request)
        _answer_session(response, sent, key)
        _answer_csrf(request, response, sent, key)
        return response

    return middleware


def _could_be_ours(value: str) -> bool:
    """Others are ignored, not refused: they may be another site's. `"\\000"` is read as a NUL."""
    return len(value) <= LONGEST_COOKIE and value.isascii() and value.isprintable()


def _choose_csrf_secret(request: HttpRequest, sent: dict[str, str]) -> str | None:
    own, usual = sent.get(own_cookie(CSRF), "").removeprefix(BORROWED), sent.get(CSRF)
    if own and usual and own != usual and request.method == "POST":
        token = request.POST.get("csrfmiddlewaretoken") or request.headers.get("X-CSRFToken", "")
        if _made_from(token, usual):
            return usual
    return own or usual


def _made_from(token: str, secret: str) -> bool:
    try:
        csrf._check_token_format(token)  # type: ignore[attr-defined]
    except csrf.InvalidTokenFormat:
        return False
    return bool(csrf._does_token_match(token, secret))  # type: ignore[attr-defined]


def _answer_session(response: HttpResponse, sent: dict[str, str], chosen: str | None) -> None:
    own = own_cookie(SESSION)
    if SESSION in response.cookies:
        _copy(response.cookies, SESSION, own)
        if is_foreign(sent, chosen):
            del response.cookies[SESSION]
    elif chosen and sent.get(own) != chosen and response.status_code < 400:
        # The session has only the usual name so far. A repeated form has not loaded it.
        set_private_cookie(response, own, chosen, SessionStore(chosen).get_expiry_age())


def _answer_csrf(
    request: HttpRequest, response: HttpResponse, sent: dict[str, str], chosen: str | None
) -> None:
    if CSRF not in response.cookies:
        return
    own, usual, secret = own_cookie(CSRF), sent.get(CSRF), response.cookies[CSRF].value
    _copy(response.cookies, CSRF, own)
    if usual in (None, sent.get(own)):
        return
    if secret == usual:
        response.cookies[own] = BORROWED + secret
    # Only a client that knows just the usual names posts, or is signed in, without the room's own.
    signed_in = chosen is not None and chosen == sent.get(SESSION)
    if own in sent or not (request.method == "POST" or signed_in):
        del response.cookies[CSRF]


def _copy(cookies: SimpleCookie, name: str, to: str) -> None:
    cookies[to] = cookies[name].value
    cookies[to].update(dict(cookies[name]))
