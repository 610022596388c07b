"""How long a session lasts, and telling its owner why it has ended."""

from datetime import timedelta

from django.contrib import messages
from django.contrib.auth import BACKEND_SESSION_KEY, HASH_SESSION_KEY, SESSION_KEY, get_user
from django.contrib.auth.models import AnonymousUser
from django.contrib.messages.storage.base import Message
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import rotate_token
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin
from django.utils.functional import SimpleLazyObject

from tables.accounts.forms import BANNED
from tables.accounts.models import Player
from tables.engine.text import Text, msg, nmsg
from tables.language.words import say

STAFF_SESSION = timedelta(days=7)
STAFF_SIGNED_OUT = nmsg(
    "An admin stays signed in for %(count)s day. Sign in again.",
    "An admin stays signed in for %(count)s days. Sign in again.",
    STAFF_SESSION.days,
)
PASSWORD_CHANGED = msg(
    "You were signed out because your password was changed. Sign in with the new one."
)
_PASSWORD_CHANGED_KEY = "password_changed"


class PlayerSessions(MiddlewareMixin):
    """It goes inside the authentication and message middleware."""

    def process_request(self, request: HttpRequest) -> None:
        request.user = SimpleLazyObject(lambda: _player_or_explain(request))  # type: ignore[assignment]

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if response.status_code < 400 and request.session.accessed and request.user.pk:
            _renew(request)
        return response


def start_session(request: HttpRequest, newcomer: Player, backend: str) -> None:
    """Django's `login` for a player who was made just now, in one write where that takes six.

    A crowd arrives this way, and on SQLite each write holds the tables up.
    """
    request.session.flush()
    request.session.update(
        {
            SESSION_KEY: str(newcomer.pk),
            BACKEND_SESSION_KEY: backend,
            HASH_SESSION_KEY: newcomer.get_session_auth_hash(),
            "visited": timezone.now().date().isoformat(),
        }
    )
    request.user = newcomer
    rotate_token(request)


def is_banned(request: HttpRequest) -> bool:
    """Django treats a banned player as signed out, but their session still holds their id."""
    if SESSION_KEY not in request.session:
        return False
    player = Player.objects.filter(pk=request.session[SESSION_KEY], is_active=False).first()
    return player is not None and not player.is_former


def _player_or_explain(request: HttpRequest) -> Player | AnonymousUser:
    if SESSION_KEY not in request.session:
        if request.method == "GET" and _PASSWORD_CHANGED_KEY in request.session:
            _say_once(request, messages.WARNING, PASSWORD_CHANGED)
        return AnonymousUser()
    user = get_user(request)
    if user.is_staff and _last_visit_is_too_old(request):
        request.session.flush()
        messages.warning(request, say(STAFF_SIGNED_OUT))
        return AnonymousUser()
    if SESSION_KEY not in request.session:  # Django found a stale password hash in it
        request.session[_PASSWORD_CHANGED_KEY] = True  # said again until they sign in
        _say_once(request, messages.WARNING, PASSWORD_CHANGED)
    elif not user.pk and request.method == "GET" and is_banned(request):
        _say_once(request, messages.ERROR, BANNED)
    return user


def _say_once(request: HttpRequest, level: int, text: Text) -> None:
    if Message(level, say(text)) not in messages.get_messages(request):
        messages.add_message(request, level, say(text))


def _last_visit_is_too_old(request: HttpRequest) -> bool:
    """For a session that was given a player's year before its owner became an admin."""
    oldest = (timezone.now() - STAFF_SESSION).date().isoformat()
    return bool(request.session.get("visited", oldest) < oldest)


def _renew(request: HttpRequest) -> None:
    """A session is a guest's only key to their chips, so each day's first visit renews it."""
    session, now = request.session, timezone.now()
    if request.user.is_staff and session.get_expiry_age() > STAFF_SESSION.total_seconds():
        session.set_expiry(now + STAFF_SESSION)  # a fixed time, which visits do not put off
    if session.get("visited") != now.date().isoformat():
        session["visited"] = now.date().isoformat()
        Player.objects.filter(pk=session[SESSION_KEY]).update(last_login=now)
