"""The limits that all of one client's sockets share. docs/hosts/limits.md lists them."""

import time
from collections.abc import Mapping
from typing import Any

from tables.accounts.addresses import PEOPLE_PER_ADDRESS, network_of
from tables.accounts.token_bucket import TokenBucket
from tables.engine.refusal import ErrorCode, Refusal
from tables.engine.text import msg, nmsg

COMMANDS_PER_SECOND, COMMAND_BURST = 30, 60
CHAT_PER_SECOND, CHAT_BURST = 0.5, 5
SOCKETS_PER_PLAYER = 20
SOCKETS_PER_ADDRESS = 2 * PEOPLE_PER_ADDRESS  # after the Wi-Fi drops, the old ones linger
# By then every bucket is full again, so being forgotten gains a client nothing.
FORGET_AFTER_SECONDS = 30


class ClientLimits:
    """For a player, or for everyone at one address who has not given a name."""

    __slots__ = ("chat", "commands", "connects", "in_flight", "left_at", "most_sockets", "sockets")

    def __init__(self, most_sockets: int) -> None:
        self.most_sockets = most_sockets
        self.sockets = 0
        self.in_flight = 0
        self.left_at = 0.0
        self.connects = TokenBucket(most_sockets / 4, most_sockets * 2)
        self.commands = TokenBucket(COMMANDS_PER_SECOND, COMMAND_BURST)
        self.chat = TokenBucket(CHAT_PER_SECOND, CHAT_BURST)

    def add_socket(self) -> None:
        if self.sockets >= self.most_sockets:
            raise Refusal(
                ErrorCode.TOO_FAST,
                nmsg(
                    "At most %(count)s connection at once. Close another tab.",
                    "At most %(count)s connections at once. Close another tab.",
                    self.most_sockets,
                ),
            )
        if not self.connects.take():
            raise Refusal(ErrorCode.TOO_FAST, msg("You are reconnecting too fast. Wait a moment."))
        self.sockets += 1

    def remove_socket(self) -> None:
        self.sockets -= 1
        self.left_at = time.monotonic()


class SocketLimits:
    """The limits of everyone who is connected to this process."""

    def __init__(self) -> None:
        self.in_flight = 0  # commands that are not yet saved
        self._known: dict[int | str, ClientLimits] = {}

    def find(self, player: int | None, scope: Mapping[str, Any]) -> ClientLimits:
        key = player or network_of((scope.get("client") or [""])[0])
        if key not in self._known:
            self._known[key] = ClientLimits(SOCKETS_PER_PLAYER if player else SOCKETS_PER_ADDRESS)
        return self._known[key]

    def forget_absent(self) -> None:
        long_ago = time.monotonic() - FORGET_AFTER_SECONDS
        self._known = {
            key: client
            for key, client in self._known.items()
            if client.sockets or client.in_flight or client.left_at > long_ago
        }
