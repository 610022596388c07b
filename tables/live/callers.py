"""Who is on a socket, and the limits that all their sockets share. docs/limits.md lists them."""

import ipaddress
import time
from collections.abc import Mapping
from importlib import import_module
from typing import Any

from django.conf import settings
from django.contrib.auth import get_user
from django.http import HttpRequest, parse_cookie

from tables.engine.blackjack.refusal import Refusal
from tables.live.allowance import Allowance
from tables.live.protocol import Trouble

COMMANDS_PER_SECOND, COMMAND_BURST = 30, 60
CHAT_PER_SECOND, CHAT_BURST = 0.5, 5
SOCKETS_PER_PLAYER = 20
SOCKETS_PER_ADDRESS = 200
# Seconds after which every allowance is full again, so that nothing is gained by being forgotten.
MEMORY = 30


class Caller:
    """A player, or everyone at one address who has not given a name."""

    __slots__ = ("arrivals", "chat", "commands", "in_flight", "left_at", "most_sockets", "sockets")

    def __init__(self, most_sockets: int) -> None:
        self.most_sockets = most_sockets
        self.sockets = 0
        self.in_flight = 0
        self.left_at = 0.0
        self.arrivals = Allowance(most_sockets / 4, most_sockets * 2)
        self.commands = Allowance(COMMANDS_PER_SECOND, COMMAND_BURST)
        self.chat = Allowance(CHAT_PER_SECOND, CHAT_BURST)

    def arrive(self) -> None:
        if self.sockets >= self.most_sockets:
            raise Refusal(
                Trouble.TOO_FAST,
                f"At most {self.most_sockets} connections at once. Close another tab.",
            )
        if not self.arrivals.take():
            raise Refusal(Trouble.TOO_FAST, "You are reconnecting too fast. Wait a moment.")
        self.sockets += 1

    def depart(self) -> None:
        self.sockets -= 1
        self.left_at = time.monotonic()


class Callers:
    def __init__(self) -> None:
        self._known: dict[int | str, Caller] = {}

    def find(self, player: int | None, scope: Mapping[str, Any]) -> Caller:
        key = player or _network(scope)
        if key not in self._known:
            self._known[key] = Caller(SOCKETS_PER_PLAYER if player else SOCKETS_PER_ADDRESS)
        return self._known[key]

    def forget_absent(self) -> None:
        long_ago = time.monotonic() - MEMORY
        self._known = {
            key: caller
            for key, caller in self._known.items()
            if caller.sockets or caller.in_flight or caller.left_at > long_ago
        }


callers = Callers()


def _network(scope: Mapping[str, Any]) -> str:
    """The client's address or, with IPv6, the /64 within which it can pick any it likes."""
    host: str = (scope.get("client") or [""])[0]
    try:
        address = ipaddress.IPv6Address(host)
    except ValueError:
        return host
    return str(address.ipv4_mapped or address.packed[:8].hex())


def session_key(scope: Mapping[str, Any]) -> str | None:
    header = dict(scope["headers"]).get(b"cookie", b"").decode("latin-1")
    return parse_cookie(header).get(settings.SESSION_COOKIE_NAME)


def identify(key: str) -> tuple[int | None, str]:
    """A session's player and name. Channels' middleware would keep much more for each socket."""
    request = HttpRequest()
    request.session = import_module(settings.SESSION_ENGINE).SessionStore(key)
    user = get_user(request)
    return user.pk, getattr(user, "name", "")
