"""When a proxy is set up wrongly, the visitor's page and the log both say what to change."""

import logging
import time
from collections.abc import Callable
from enum import Enum
from http import HTTPStatus
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers
from django.views import csrf

from tables.engine.text import msg
from tables.language.words import say
from tables.live.runtime import runtime_of

logger = logging.getLogger(__name__)

LOG_EVERY_SECONDS = 600
# A browser sends a Secure cookie only over HTTPS, so getting it back shows a redirect loop.
REDIRECTED_COOKIE = "soft17_redirected"

View = Callable[[HttpRequest], HttpResponse]


class Fault(Enum):
    UNKNOWN_PROXY = msg(
        "The room is behind a proxy that it has not been told about. Whoever runs it should set"
        " SOFT17_PUBLIC_URL to the address that players open, and have the proxy pass on the Host"
        " header and set X-Forwarded-For and X-Forwarded-Proto."
    )
    SCHEME_LOST = msg(
        "SOFT17_PUBLIC_URL starts with https, but no trusted proxy says that this request used it."
        " Whoever runs the room should have the proxy set X-Forwarded-Proto and reach the room from"
        " a private address. With one proxy behind another, set SOFT17_PROXY_HOPS=2."
    )
    NO_SOCKETS = msg(
        "Pages get through, but the room’s WebSocket does not. Try another network. If nobody can"
        " connect, whoever runs the room should have its proxy pass on the Upgrade, Connection and"
        " Host headers."
    )
    # Only the log says this one.
    SOCKETS_REFUSED = (
        "A visitor’s page says that something on the way refuses the room’s WebSocket, or leaves it"
        " unanswered. If nobody can connect, have the proxy pass on /ws/, with the Upgrade,"
        " Connection and Host headers."
    )


class ExplainProxyFaults:
    """It goes before Django's SecurityMiddleware, whose redirect to HTTPS it watches."""

    def __init__(self, get_response: View) -> None:
        self._get_response = get_response
        self._logged_at: dict[Fault, float] = {}

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if request.path.startswith("/ws/"):
            # Either a proxy dropped the upgrade, or the page is asking why its socket never opens.
            self._log(Fault.NO_SOCKETS)
            error = {"code": "no_sockets", "message": say(Fault.NO_SOCKETS.value)}
            return _uncached(JsonResponse({"error": error}, status=HTTPStatus.UPGRADE_REQUIRED))
        if request.path == "/socket-check":  # outside /ws/, which a proxy may refuse altogether
            if "refused" in request.GET:
                self._log(Fault.SOCKETS_REFUSED)
            return _uncached(JsonResponse({"crowded": runtime_of(request).crowding.is_crowded}))
        redirects = settings.SECURE_SSL_REDIRECT and not request.is_secure()
        if redirects and _would_loop(request):
            self._log(Fault.SCHEME_LOST)
            return _uncached(_page(request, Fault.SCHEME_LOST, HTTPStatus.BAD_GATEWAY))
        response = self._get_response(request)
        if redirects:
            response.set_cookie(REDIRECTED_COOKIE, "1", max_age=10, secure=True, httponly=True)
            return _uncached(response)
        if response.status_code == HTTPStatus.FORBIDDEN and _from_unknown_proxy(request):
            self._log(Fault.UNKNOWN_PROXY)
        return response

    def _log(self, fault: Fault) -> None:
        """Any visitor can cause these, so each is logged only now and then."""
        now = time.monotonic()
        if fault not in self._logged_at or now - self._logged_at[fault] > LOG_EVERY_SECONDS:
            self._logged_at[fault] = now
            logger.warning("%s", fault.value)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    if _from_unknown_proxy(request):
        return _page(request, Fault.UNKNOWN_PROXY, HTTPStatus.FORBIDDEN)
    return csrf.csrf_failure(request, reason)


def _from_unknown_proxy(request: HttpRequest) -> bool:
    """Whether a form came from the room's own page, at an address that the room cannot see."""
    origin, host = request.headers.get("Origin", ""), request.headers.get("Host", "")
    if origin in ("", f"{request.scheme}://{host}", settings.PUBLIC_URL):
        return False
    own_page = request.headers.get("Sec-Fetch-Site") == "same-origin"
    return own_page or origin.partition("://")[2] in (host, request.headers.get("X-Forwarded-Host"))


def _would_loop(request: HttpRequest) -> bool:
    """Whether a request that looks like plain HTTP really came by the room's HTTPS address."""
    said = request.headers.get("X-Forwarded-Proto")
    by_public_name = request.headers.get("Host") == urlsplit(settings.PUBLIC_URL).netloc
    if said is None:
        return by_public_name or REDIRECTED_COOKIE in request.COOKIES
    return "https" in said or REDIRECTED_COOKIE in request.COOKIES


def _page(request: HttpRequest, fault: Fault, status: HTTPStatus) -> HttpResponse:
    # It stands alone, because style sheets may be caught by the same fault.
    return render(request, "proxy_fault.html", {"reason": say(fault.value)}, status=status)


def _uncached(response: HttpResponse) -> HttpResponse:
    add_never_cache_headers(response)
    return response
