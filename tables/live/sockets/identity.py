"""Who is on a socket."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any, NamedTuple

from django.conf import settings
from django.contrib.auth import BACKEND_SESSION_KEY, HASH_SESSION_KEY, SESSION_KEY
from django.db import connection
from django.http import HttpRequest, parse_cookie
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from tables.access import passes
from tables.access.visitor import Visitor
from tables.accounts.models import Player
from tables.accounts.sessions import is_banned, peek_at_player
from tables.live.sockets.session_cookie import SESSION, SessionStore, choose_session, own_cookie
from tables.live.store.queries import select, stored_ms


class Identity(NamedTuple):
    player: int | None = None
    name: str = ""
    revoked_at: int = 0  # when the player's sockets were last revoked; a change revokes this one
    visitor: Visitor = Visitor()  # for the rules of access


def identity_of(scope: Mapping[str, Any]) -> Identity:
    """Channels' middleware would use more memory per socket."""
    lines = (value.decode("latin-1") for name, value in scope["headers"] if name == b"cookie")
    sent = parse_cookie("; ".join(lines))
    # PostgreSQL raises if it is asked for a NUL.
    cookies = {name: text for name, text in sent.items() if text.isascii() and text.isprintable()}
    if identity := _plainly_signed_in(cookies.get(SESSION) or cookies.get(own_cookie(SESSION), "")):
        return identity
    key = choose_session(cookies)
    if key and (player := peek_at_player(key)):
        return _identity(player.pk, player.is_staff, player.name, player.sockets_revoked_at)
    pass_code = passes.code_in(cookies.get(own_cookie(passes.COOKIE)))
    return Identity(visitor=Visitor(is_banned=bool(key and _is_banned(key)), pass_code=pass_code))


def _is_banned(session_key: str) -> bool:
    request = HttpRequest()
    request.session = SessionStore(session_key)
    return is_banned(request)


def _plainly_signed_in(key: str) -> Identity | None:
    """Django's own checks, without the cost of the ORM. Any session that fails goes to Django."""
    if not key:
        return None
    now = connection.ops.adapt_datetimefield_value(timezone.now())
    sessions = select(
        "SELECT session_data FROM django_session WHERE session_key = %s AND expire_date > %s",
        [key, now],
    )
    session = SessionStore().decode(sessions[0][0]) if sessions else {}
    if session.get(BACKEND_SESSION_KEY) not in settings.AUTHENTICATION_BACKENDS:
        return None
    players = select(
        "SELECT id, is_staff, name, sockets_revoked_at, password FROM accounts_player"
        " WHERE id = %s AND is_active",
        [int(session.get(SESSION_KEY, 0))],
    )
    for player, is_staff, name, revoked_at, password in players:
        expected = Player(password=password).get_session_auth_hash()
        if constant_time_compare(session.get(HASH_SESSION_KEY, ""), expected):
            return _identity(player, bool(is_staff), name, revoked_at)
    return None


def _identity(player: int, is_staff: bool, name: str, revoked_at: datetime | None) -> Identity:
    return Identity(
        player, name, stored_ms(revoked_at) if revoked_at else 0, Visitor(player, is_staff)
    )
