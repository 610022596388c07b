"""Sockets are accepted only from the site's own pages.

Channels' own validator lets every origin in when ALLOWED_HOSTS is "*", as it is on a home network.
"""

from collections.abc import Awaitable, Callable
from typing import Any

from django.conf import settings


class SameOrigin:
    def __init__(self, inner: Callable[..., Awaitable[None]]) -> None:
        self.inner = inner

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        headers = dict(scope["headers"])
        origin = headers.get(b"origin", b"").decode("latin-1").lower()
        host = headers.get(b"host", b"").decode("latin-1").lower()
        if origin and origin in (f"http://{host}", f"https://{host}", settings.PUBLIC_URL.lower()):
            await self.inner(scope, receive, send)
        else:
            await receive()
            await send({"type": "websocket.close"})
