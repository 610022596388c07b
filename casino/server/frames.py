"""Frames for sending, and the permessage-deflate extension of RFC 7692.

A client keeps its latest compressed messages, and the next may point back into them. Everyone at a
table was last sent the same message, so one compression serves them all, and little more than what
has changed is sent. The room keeps no compressor for any socket or table.
"""

import struct
import zlib
from functools import lru_cache
from typing import Any

from autobahn.websocket.compress import (  # type: ignore[import-untyped]
    PerMessageDeflateOffer,
    PerMessageDeflateOfferAccept,
)

FINAL, COMPRESSED, TEXT, BINARY = 0x80, 0x40, 1, 2  # in a frame's first byte
# Acks and heartbeats are shorter. They go as they are, which leaves the client's window alone.
SHORTEST_COMPRESSED = 512
# A 16 KB window reaches back past the last view. Higher levels double the CPU to save a fifth.
WINDOW_BITS, LEVEL, MEMORY_LEVEL = 14, 3, 5
_FLUSH_MARK = b"\x00\x00\xff\xff"  # ends every message, so it is not sent


def frame(payload: bytes, kind: int = TEXT) -> bytes:
    size = len(payload)
    if size < 126:
        return struct.pack("!BB", FINAL | kind, size) + payload
    if size < 2**16:
        return struct.pack("!BBH", FINAL | kind, 126, size) + payload
    return struct.pack("!BBQ", FINAL | kind, 127, size) + payload


@lru_cache(maxsize=8)
def compressed_frame(message: bytes, previous: bytes) -> bytes:
    """For a client whose last compressed message was `previous`, or for any if that is empty."""
    deflate = zlib.compressobj(LEVEL, zlib.DEFLATED, -WINDOW_BITS, MEMORY_LEVEL, zdict=previous)
    payload = deflate.compress(message) + deflate.flush(zlib.Z_SYNC_FLUSH)
    return frame(payload.removesuffix(_FLUSH_MARK), TEXT | COMPRESSED)


def inflate(payload: bytes, most_bytes: int) -> bytes:
    """Stops at `most_bytes`, however much more there is. Raises `zlib.error`."""
    return zlib.decompressobj(-zlib.MAX_WBITS).decompress(payload + _FLUSH_MARK, most_bytes)


def accept_deflate(offers: list[Any]) -> PerMessageDeflateOfferAccept | None:
    """The client is asked to compress each message by itself, so that nothing is kept for it."""
    for offer in offers:
        if (
            isinstance(offer, PerMessageDeflateOffer)
            and not offer.request_no_context_takeover
            and (offer.request_max_window_bits or zlib.MAX_WBITS) >= WINDOW_BITS
        ):
            return PerMessageDeflateOfferAccept(offer, request_no_context_takeover=True)
    return None


class LeaveCompressed:
    """Stands in for Autobahn's decompressor, which cannot limit a whole message's size."""

    EXTENSION_NAME = PerMessageDeflateOffer.EXTENSION_NAME

    def start_decompress_message(self) -> None:
        pass

    def decompress_message_data(self, data: bytes) -> bytes:
        return data

    def end_decompress_message(self) -> None:
        pass
