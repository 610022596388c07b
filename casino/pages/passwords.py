"""Hashing a password takes a core for a good part of a second, so it gives way to play."""

import os
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from django.contrib.auth import hashers
from django.db import connection

# On a busy core it gets a quarter of the time. With much less, signing in would time out.
NICENESS = 5


def _lower_priority() -> None:
    if sys.platform == "linux":  # elsewhere a priority belongs to the whole process
        with suppress(OSError):
            thread = threading.get_native_id()
            os.setpriority(os.PRIO_PROCESS, thread, os.nice(0) + NICENESS)


# It only hashes: a thread of low priority must hold no lock that a table might wait for.
_hashing = ThreadPoolExecutor(1, "hashing", initializer=_lower_priority)


class OneAtATimeHasher(hashers.PBKDF2PasswordHasher):
    """Makes and checks the same hashes as Django's default."""

    def encode(self, password: str, salt: str, iterations: int | None = None) -> str:
        if not connection.in_atomic_block:
            connection.close()  # back to the pool meanwhile
        return _hashing.submit(super().encode, password, salt, iterations).result()
