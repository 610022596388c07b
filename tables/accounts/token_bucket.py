"""The one way in which the room counts how often something is done, by pages or sockets."""

import threading
from collections.abc import Hashable
from time import monotonic  # the system clock may be set back
from typing import NamedTuple

SWEEP_SECONDS = 60


class TokenBucket:
    """Allows `burst` at once, then `per_second`. It is cheap enough to check for every message."""

    __slots__ = ("_at", "_burst", "_left", "_per_second")

    def __init__(self, per_second: float, burst: int) -> None:
        self._per_second = per_second
        self._burst = burst
        self._left = float(burst)
        self._at = monotonic()

    def has(self, tokens: int) -> bool:
        now = monotonic()
        self._left = min(self._burst, self._left + (now - self._at) * self._per_second)
        self._at = now
        return self._left >= tokens

    def is_full(self) -> bool:
        return self.has(self._burst)

    def take(self, tokens: int = 1) -> bool:
        if not self.has(tokens):
            return False
        self._left -= tokens
        return True

    def give_back(self) -> None:
        self._left += 1


class Limit(NamedTuple):
    key: Hashable  # what is counted, and whose it is
    per_second: float
    burst: int


class Buckets:
    """A bucket for each `Limit`, shared by a process's threads. A full one is forgotten."""

    def __init__(self) -> None:
        self._buckets: dict[Limit, TokenBucket] = {}
        self._sweep_at = 0.0
        self._lock = threading.RLock()

    def has(self, limit: Limit, tokens: int = 1) -> bool:
        with self._lock:
            bucket = self._buckets.get(limit)
            return bucket.has(tokens) if bucket else tokens <= limit.burst

    def take(self, *limits: Limit, tokens: int = 1) -> bool:
        """From all of them or, if any has too few, from none."""
        with self._lock:
            if not all(self.has(limit, tokens) for limit in limits):
                return False
            self._forget_full()
            for limit in limits:
                new = TokenBucket(limit.per_second, limit.burst)
                self._buckets.setdefault(limit, new).take(tokens)
            return True

    def give_back(self, *limits: Limit) -> None:
        with self._lock:
            for limit in limits:
                if bucket := self._buckets.get(limit):
                    bucket.give_back()

    def _forget_full(self) -> None:
        if monotonic() >= self._sweep_at:
            self._buckets = {key: each for key, each in self._buckets.items() if not each.is_full()}
            self._sweep_at = monotonic() + SWEEP_SECONDS
