"""The sockets that one process has at one table. They get every version, in order."""

from collections.abc import Callable
from dataclasses import dataclass

from tables.engine.blackjack.refusal import Refusal
from tables.live import protocol
from tables.live.moments import now_ms
from tables.live.outbox import Outbox
from tables.live.protocol import Close, Frame
from tables.live.reader import Snapshot


@dataclass(eq=False, slots=True)
class Viewer:
    outbox: Outbox
    player: int | None
    name: str
    connected_at: int
    # Frames that arrive while the snapshot is being read wait here.
    held: list[Frame] | None = None
    # A snapshot can be newer than frames that are still on their way.
    snapshot_version: int = 0


class Audience:
    def __init__(self, table_id: int) -> None:
        self.table_id = table_id
        self.viewers: set[Viewer] = set()
        self.version: int | None = None  # unknown until the first frame or snapshot
        self.wanted = 0  # the latest version known to be committed
        self.spoke_at = now_ms()
        self._waiting: list[tuple[int, Callable[[], None]]] = []

    def subscribe(self, viewer: Viewer) -> None:
        viewer.held = []
        self.viewers.add(viewer)

    def welcome(self, viewer: Viewer, snapshot: Snapshot) -> None:
        you = viewer.player and {"player": viewer.player, "name": viewer.name}
        message = {"type": "snapshot", "now": now_ms(), "you": you, **snapshot._asdict()}
        viewer.outbox.push(protocol.encode(message))
        for frame in viewer.held or ():
            if frame.version > snapshot.version:
                viewer.outbox.push(frame.message)
        viewer.held, viewer.snapshot_version = None, snapshot.version
        if self.version is None:
            self.version = snapshot.version

    def misses_before(self, frame: Frame) -> bool:
        return self.version is not None and frame.since > self.version

    def show(self, frame: Frame) -> None:
        if self.version is not None and frame.version <= self.version:
            return
        self.version, self.spoke_at = frame.version, now_ms()
        for viewer in self.viewers:
            if viewer.held is not None:
                viewer.held.append(frame)
            elif frame.version > viewer.snapshot_version:
                viewer.outbox.push(frame.message)
        if self._waiting:
            waiting, self._waiting = self._waiting, []
            for version, then in waiting:
                self.once_shown(version, then)

    def once_shown(self, version: int, then: Callable[[], None]) -> None:
        if self.version is None or version <= self.version:
            then()
        else:
            self._waiting.append((version, then))

    def turn_away(self, refusal: Refusal, code: Close) -> None:
        for viewer in self.viewers:
            viewer.outbox.push(protocol.error(None, refusal))
            viewer.outbox.close(code)

    def heartbeat(self, paused: bool) -> bytes:
        return protocol.heartbeat(self.version or 0, now_ms(), paused)

    def beat(self, paused: bool) -> None:
        message, self.spoke_at = self.heartbeat(paused), now_ms()
        for viewer in self.viewers:
            if viewer.held is None:
                viewer.outbox.push(message)
