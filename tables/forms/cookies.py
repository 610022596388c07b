"""The flags that the room's own cookies share."""

from django.conf import settings
from django.http import HttpResponse


def set_private_cookie(
    response: HttpResponse, name: str, value: str, seconds: int | None, path: str = "/"
) -> None:
    """Scripts cannot read it, and other sites' forms do not carry it."""
    secure = settings.SESSION_COOKIE_SECURE
    response.set_cookie(
        name, value, max_age=seconds, path=path, secure=secure, httponly=True, samesite="Lax"
    )
