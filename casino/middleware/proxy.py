"""Takes the visitor's address, scheme and host from X-Forwarded headers, if a proxy sent them."""

import ipaddress
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.http.request import split_domain_port

_SECURE_SCHEMES = {"http": "https", "websocket": "wss"}

Scope = dict[str, Any]


class BehindProxy:
    def __init__(self, inner: Callable[..., Awaitable[None]]) -> None:
        self.inner = inner

    def __call__(self, scope: Scope, receive: Any, send: Any) -> Awaitable[None]:
        if scope.get("root_path"):  # Daphne takes it from a header that any visitor can send
            scope = {**scope, "root_path": ""}
        if scope["type"] in _SECURE_SCHEMES and (hops := _trusted_hops(scope)):
            scope = {**scope, **_forwarded(scope, hops)}
        return self.inner(scope, receive, send)


def _trusted_hops(scope: Scope) -> int:
    """How many proxies are believed about this request."""
    client = scope.get("client")
    peer = _address(client[0]) if client else None  # there is none on a Unix socket
    if peer and peer.is_global and not _is_this_computer(scope):
        return 0  # a room that is open to the internet by mistake must not believe it
    if settings.PROXY_HOPS is not None:
        return int(settings.PROXY_HOPS)
    if settings.HTTPS:
        return 1
    # A proxy that does not say the scheme may be passing the visitor's own headers on.
    return 1 if _is_this_computer(scope) and _entries(scope, b"x-forwarded-proto") else 0


def _is_this_computer(scope: Scope) -> bool:
    client, server = scope.get("client"), scope.get("server") or [""]
    return not client or str(_address(client[0])) in ("127.0.0.1", "::1", server[0])


def _forwarded(scope: Scope, hops: int) -> Scope:
    """Each proxy appends one entry. Any before theirs came from the visitor, and may be false."""
    found: Scope = {}
    addresses, schemes = _entries(scope, b"x-forwarded-for"), _entries(scope, b"x-forwarded-proto")
    if address := _address(_outermost(addresses, hops)):
        found["client"] = (str(address), 0)
    # An inner proxy often replaces the scheme with its own, which says nothing about the visitor's.
    # Fly adds two addresses but only one scheme, and that one is the visitor's.
    is_fly = bool(_entries(scope, b"fly-forwarded-port"))
    replaced = settings.HTTPS and len(schemes) < hops and hops > 1 and not is_fly
    if replaced or _outermost(schemes, hops).lower() in ("https", "wss"):
        found["scheme"] = _SECURE_SCHEMES[scope["type"]]
    # Only a proxy that has put the room's local address in `Host` is sure to have set this.
    local = split_domain_port(_outermost(_entries(scope, b"host"), 1))[0] in settings.LOCAL_HOSTS
    if local and (host := _outermost(_entries(scope, b"x-forwarded-host"), hops)):
        others = [(name, value) for name, value in scope["headers"] if name != b"host"]
        found["headers"] = [*others, (b"host", host.encode("latin-1"))]
    return found


def _entries(scope: Scope, header: bytes) -> list[str]:
    lines = [value.decode("latin-1") for name, value in scope["headers"] if name == header]
    return [entry.strip() for line in lines for entry in line.split(",")]


def _outermost(entries: list[str], hops: int) -> str:
    """What the first trusted proxy wrote or, if the request did not pass them all, the last."""
    if not entries:
        return ""
    return entries[-hops] if len(entries) >= hops else entries[-1]


def _address(text: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    """Some proxies add the port, as in `203.0.113.9:4711`."""
    for spelling in (text, split_domain_port(text)[0].strip("[]")):
        with suppress(ValueError):
            address = ipaddress.ip_address(spelling)
            return getattr(address, "ipv4_mapped", None) or address
    return None
