"""The room's cookies carry its id, because sites on one computer share theirs whatever the port.

A browser holds `soft17_ID_sessionid`. Django and the views know that cookie as `sessionid`.
"""

from collections.abc import Mapping

from django.conf import settings
from django.contrib.sessions.models import Session
from django.http import HttpRequest, HttpResponse

from tables.forms.cookies import set_private_cookie
from tables.forms.views import View
from tables.room.models.identity import room_id

SESSION = "sessionid"
NAMED_FOR_THE_ROOM = (SESSION, "csrftoken", "messages", "door")
LONGEST_COOKIE = 4096  # all that a browser keeps


def own_cookie(name: str) -> str:
    return f"soft17_{room_id()}_{name}"


def read_cookies(sent: Mapping[str, str]) -> dict[str, str]:
    """A browser's cookies, with the room's own under their short names, in place of any site's."""
    usable = {name: value for name, value in sent.items() if _could_be_ours(value)}
    cookies = {name: value for name, value in usable.items() if name not in NAMED_FOR_THE_ROOM}
    for name in NAMED_FOR_THE_ROOM:
        if value := usable.get(own_cookie(name)):
            cookies[name] = value
    # The first release left a guest's only key to their chips in a plain `sessionid`.
    key = usable.get(SESSION)
    if key and SESSION not in cookies and Session.objects.filter(pk=key).exists():
        cookies[SESSION] = key
    return cookies


def own_cookies(get_response: View) -> View:
    """Middleware. It must be outside all that read or set those cookies."""

    def middleware(request: HttpRequest) -> HttpResponse:
        request.COOKIES = read_cookies(request.COOKIES)
        response = get_response(request)
        key = request.COOKIES.get(SESSION)
        if key and own_cookie(SESSION) not in request.COOKIES and SESSION not in response.cookies:
            # Move it to the room's name now, before another site takes the plain one.
            set_private_cookie(response, SESSION, key, settings.SESSION_COOKIE_AGE)
        for name in response.cookies.keys() & NAMED_FOR_THE_ROOM:
            cookie = response.cookies[own_cookie(name)] = response.cookies.pop(name)
            cookie.set(own_cookie(name), cookie.value, cookie.coded_value)
        return response

    return middleware


def _could_be_ours(value: str) -> bool:
    """Others are ignored, not refused: they may be another site's. `"\\000"` is read as a NUL."""
    return len(value) <= LONGEST_COOKIE and value.isascii() and value.isprintable()
