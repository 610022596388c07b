"""A pass is a cookie that shows that a browser has been through the door.

It does not depend on the passcode, so changing that throws nobody out. Each browser's pass has a
code of its own, which is revoked while any player who used it is banned.
"""

import secrets
from collections.abc import Collection

from django.core.signing import BadSignature, Signer
from django.db.models import QuerySet
from django.utils.crypto import salted_hmac

from tables.access.models import UsedPass
from tables.accounts.models import PRUNED, Player

COOKIE = "door"


def new_code(session_key: str | None = None) -> str:
    """A session always gets the same one, so a client that drops the cookie adds only one row."""
    if session_key is None:
        return secrets.token_hex(16)
    return salted_hmac("door pass code", session_key, algorithm="sha256").hexdigest()[:32]


def as_cookie(code: str) -> str:
    return Signer(salt="door pass").sign(code)


def code_in(cookie: str | None) -> str | None:
    """None if this room did not make the cookie."""
    if not cookie:
        return None
    try:
        return Signer(salt="door pass").unsign(cookie)
    except BadSignature:
        return None


def note_use(code: str, player: int) -> None:
    UsedPass.objects.get_or_create(code=code, player_id=player)


def revoked(codes: Collection[str]) -> set[str]:
    uses = UsedPass.objects.filter(code__in=codes, player__in=banned_players())
    return set(uses.values_list("code", flat=True))


def banned_players() -> QuerySet[Player]:
    """With the erased, who may have been banned first."""
    return Player.objects.filter(is_active=False).exclude(username__startswith=PRUNED)
