"""The permessage-deflate extension of RFC 7692, with one compression for each language at a table.

A client keeps its latest compressed messages, and the next may point back into them. All who read a
table in one language were last sent the same message, so one compression serves them, and little
more than what has changed is sent. The room keeps no compressor for any socket or table.
"""

import zlib
from functools import lru_cache
from typing import Any

from autobahn.websocket.compress import (  # type: ignore[import-untyped]
    PerMessageDeflateOffer,
    PerMessageDeflateOfferAccept,
)
from autobahn.websocket.protocol import PreparedMessage  # type: ignore[import-untyped]

# Acks and heartbeats are shorter. They go as they are, which leaves the client's window alone.
SHORTEST_COMPRESSED = 512
# A 16 KB window reaches back past the last view. Higher levels cost more CPU and save little.
WINDOW_BITS, LEVEL, MEMORY_LEVEL = 14, 1, 5
_COMPRESSED_BIT = 0x40  # RSV1, in a frame's first byte
_FLUSH_MARK = b"\x00\x00\xff\xff"  # ends every message, so it is not sent


@lru_cache(maxsize=32)  # a message in each language, and again for those who have just joined
def compressed_frame(message: bytes, previous: bytes) -> bytes:
    """Ready to send. Autobahn prepares a frame for many sockets, but cannot mark it compressed."""
    prepared = PreparedMessage(
        deflate(message, previous), isBinary=False, applyMask=False, doNotCompress=True
    )
    frame: bytes = prepared.payloadHybi
    return bytes([frame[0] | _COMPRESSED_BIT]) + frame[1:]


def deflate(message: bytes, previous: bytes) -> bytes:
    """For a client whose last compressed message was `previous`, or for any if that is empty."""
    stream = zlib.compressobj(LEVEL, zlib.DEFLATED, -WINDOW_BITS, MEMORY_LEVEL, zdict=previous)
    return (stream.compress(message) + stream.flush(zlib.Z_SYNC_FLUSH)).removesuffix(_FLUSH_MARK)


def inflate(payload: bytes, most_bytes: int) -> bytes:
    """Stops at `most_bytes`, however much more there is. Raises `zlib.error`."""
    return zlib.decompressobj(-zlib.MAX_WBITS).decompress(payload + _FLUSH_MARK, most_bytes)


def suits_the_room(extension: str, parameters: dict[str, Any]) -> bool:
    """Whether a client's offer lets a message point back into the one before it."""
    if extension != PerMessageDeflateOffer.EXTENSION_NAME:
        return False
    try:
        offer = PerMessageDeflateOffer.parse(parameters)
    except Exception:  # Autobahn would fail the handshake, where the RFC says to decline the offer
        return False
    window_bits = offer.request_max_window_bits or zlib.MAX_WBITS
    return window_bits >= WINDOW_BITS and not offer.request_no_context_takeover


def accept_first(offers: list[PerMessageDeflateOffer]) -> PerMessageDeflateOfferAccept:
    """The client is asked to compress each message by itself, so that nothing is kept for it."""
    return PerMessageDeflateOfferAccept(offers[0], request_no_context_takeover=True)


class LeaveCompressed:
    """Stands in for Autobahn's decompressor, which cannot limit a whole message's size."""

    EXTENSION_NAME = PerMessageDeflateOffer.EXTENSION_NAME

    def start_decompress_message(self) -> None:
        pass

    def decompress_message_data(self, data: bytes) -> bytes:
        return data

    def end_decompress_message(self) -> None:
        pass
