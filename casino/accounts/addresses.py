"""Counting what each address has done lately."""

import ipaddress
import threading
from collections import deque
from collections.abc import Hashable
from time import monotonic  # the system clock may be set back

SWEEP_SECONDS = 60


def network_of(host: str) -> str:
    """The client's address or, with IPv6, the /64 within which it can pick any it likes."""
    try:
        address = ipaddress.IPv6Address(host)
    except ValueError:
        return host
    return str(address.ipv4_mapped or address.packed[:8].hex())


class AddressLimiter:
    """Sliding windows, shared by a process's threads. It forgets an address that has gone quiet."""

    def __init__(self) -> None:
        self._expiries: dict[Hashable, deque[float]] = {}  # of each hit, soonest first
        self._sweep_at = 0.0
        self._lock = threading.RLock()

    def count(self, key: Hashable) -> int:
        with self._lock:
            now, expiries = monotonic(), self._expiries.get(key, deque())
            while expiries and expiries[0] <= now:
                expiries.popleft()
            return len(expiries)

    def hit(self, key: Hashable, most: int, seconds: float, cost: int = 1) -> bool:
        """Count `cost` more hits for `seconds`, unless that would make over `most`."""
        with self._lock:
            if self.count(key) + cost > most:
                return False
            now = monotonic()
            self._expiries.setdefault(key, deque()).extend([now + seconds] * cost)
            if now >= self._sweep_at:
                self._expiries = {k: v for k, v in self._expiries.items() if v and v[-1] > now}
                self._sweep_at = now + SWEEP_SECONDS
            return True
