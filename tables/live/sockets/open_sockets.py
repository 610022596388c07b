"""A socket outlives the check that let it in, so the door is asked about it again and again."""

from collections.abc import Callable

from tables.access.rules import OUTSIDE, outsiders
from tables.access.visitor import Visitor
from tables.engine.refusal import Refusal
from tables.live.protocol import Close
from tables.live.store.reader import Reader

CloseSocket = Callable[[Refusal, Close], None]


class OpenSockets:
    """Every socket that this process has let in, of any kind."""

    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self._visitors: dict[CloseSocket, Visitor] = {}

    def add(self, close: CloseSocket, visitor: Visitor) -> None:
        self._visitors[close] = visitor

    def discard(self, close: CloseSocket) -> None:
        self._visitors.pop(close, None)

    async def close_outsiders(self) -> None:
        """A ban or a new passcode has put them outside since they connected."""
        if not self._visitors:
            return
        if outside := await self._reader.read(outsiders, set(self._visitors.values())):
            for close, visitor in list(self._visitors.items()):
                if visitor in outside:
                    close(OUTSIDE, Close.SIGNED_OUT)
