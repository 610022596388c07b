"""The checkable shuffle, version 1. Browsers reproduce it bit for bit, so it never changes."""

import hashlib
import hmac
import itertools
import re
import struct
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar

SHUFFLE_VERSION = 1
PLAYER_SEED = re.compile(r"[A-Za-z0-9]{1,64}")

T = TypeVar("T")
DrawBelow = Callable[[int], int]


def commitment(server_seed: bytes) -> str:
    return hashlib.sha256(server_seed).hexdigest()


def shoe_key(server_seed: bytes, decks: int, player_seeds: Sequence[str]) -> bytes:
    text = f"soft17-shoe-v{SHUFFLE_VERSION}|{decks}|{','.join(player_seeds)}"
    return hmac.digest(server_seed, text.encode(), "sha256")


def draws(key: bytes, shuffle_number: int) -> DrawBelow:
    """The random numbers of one shuffle: 0 for the shoe, 1 for its discards."""
    words = _words(key, shuffle_number)

    def draw_below(n: int) -> int:
        # Words past the last whole multiple of n would favour the low numbers.
        limit = 2**32 - 2**32 % n
        while (word := next(words)) >= limit:
            pass
        return word % n

    return draw_below


def _words(key: bytes, shuffle_number: int) -> Iterator[int]:
    for block in itertools.count():
        text = f"{shuffle_number}:{block}"
        yield from struct.unpack(">8I", hmac.digest(key, text.encode(), "sha256"))


def shuffled(items: Iterable[T], draw_below: DrawBelow) -> tuple[T, ...]:
    """Fisher-Yates."""
    order = list(items)
    for i in range(len(order) - 1, 0, -1):
        j = draw_below(i + 1)
        order[i], order[j] = order[j], order[i]
    return tuple(order)
