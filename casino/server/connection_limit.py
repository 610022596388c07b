"""The system's limits on how many connections a process may have."""

import logging
import time
from functools import cache
from typing import Any

from twisted.internet import reactor
from twisted.logger import globalLogPublisher

logger = logging.getLogger(__name__)

# There the event loop uses select(), which raises if it is given over 512 sockets.
# The rest are left for Redis, the loop's own sockets, and those that are paused.
MOST_ON_WINDOWS = 450
WARN_EVERY_SECONDS = 60
OUT_OF_FILES = (
    "Turning visitors away: the room has run out of file descriptors, and each connection needs"
    " one. Raise the limit with `ulimit -n`, LimitNOFILE in the systemd unit or Docker's"
    " `--ulimit nofile`, and restart."
)


def warn_when_out_of_files() -> None:
    """Twisted hangs up on newcomers then, and says so only in a log that Daphne throws away."""
    quiet_until = 0.0

    def observe(event: dict[str, Any]) -> None:
        nonlocal quiet_until
        at_own_limit = str(event.get("log_format")).startswith("EMFILE")
        out_of_files = at_own_limit or event.get("acceptError") in ("EMFILE", "ENFILE")
        if out_of_files and time.monotonic() >= quiet_until:
            quiet_until = time.monotonic() + WARN_EVERY_SECONDS
            logger.warning(OUT_OF_FILES)

    globalLogPublisher.addObserver(observe)  # type: ignore[arg-type]


def limit_connections(http_factory: Any, most: int) -> None:
    """Hang up on a newcomer while `most` sockets are open."""
    build = http_factory.buildProtocol

    @cache
    def warn_once() -> None:
        logger.warning("Turning visitors away: this system allows %s connections.", most)

    def build_unless_full(address: Any) -> Any:
        if len(reactor.getReaders()) < most:  # type: ignore[misc]
            return build(address)
        warn_once()
        return None

    http_factory.buildProtocol = build_unless_full
