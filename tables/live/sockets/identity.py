"""Who is on a socket."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from django.contrib.auth import get_user
from django.contrib.sessions.backends.db import SessionStore
from django.http import HttpRequest, parse_cookie

from tables.access import passes
from tables.access.visitor import Visitor
from tables.accounts.cookies import SESSION, read_cookies
from tables.accounts.models import Player
from tables.accounts.sessions import is_banned
from tables.live.models.timestamps import to_ms


class Identity(NamedTuple):
    player: int | None = None
    name: str = ""
    revoked_at: int = 0  # when the player's sockets were last revoked; a change revokes this one
    visitor: Visitor = Visitor()  # for the rules of access


def identity_of(scope: Mapping[str, Any]) -> Identity:
    """Channels' middleware would use more memory per socket."""
    lines = (value.decode("latin-1") for name, value in scope["headers"] if name == b"cookie")
    cookies = read_cookies(parse_cookie("; ".join(lines)))
    # An unsaved copy: `get_user` deletes a dead session, and the next page must say what ended it.
    request = HttpRequest()
    request.session = SessionStore()
    request.session.update(SessionStore(cookies.get(SESSION)).items())
    player = get_user(request)
    if isinstance(player, Player):
        revoked_at = to_ms(player.sockets_revoked_at) if player.sockets_revoked_at else 0
        return Identity(player.pk, player.name, revoked_at, Visitor(player.pk, player.is_staff))
    pass_code = passes.code_in(cookies.get(passes.COOKIE))
    return Identity(visitor=Visitor(is_banned=is_banned(request), pass_code=pass_code))
