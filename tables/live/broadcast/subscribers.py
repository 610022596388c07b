"""The sockets that one process has at one table. They get every version, in order.

In a crowd, the seated are sent each frame first. A frame that only changes backers waits a moment,
and goes out joined to those after it, or a hundred bets would be a hundred frames to every phone.
"""

import asyncio
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from django.conf import settings

from tables.access.rules import why_frame_shuts_out
from tables.engine.refusal import Refusal
from tables.live import protocol
from tables.live.broadcast.outbox import Outbox
from tables.live.encoding import unworded, worded
from tables.live.models.timestamps import now_ms
from tables.live.protocol import Close, Frame
from tables.live.store.snapshots import Snapshot

CROWD = 16  # sockets
BACKERS_WAIT_SECONDS = 0.5


@dataclass(eq=False, slots=True)
class Subscriber:
    outbox: Outbox
    player: int | None
    name: str
    revoked_at: int  # the player's, when this socket opened
    language: str = settings.LANGUAGE_CODE
    # Frames that arrive while the snapshot is being read wait here.
    held: list[Frame] | None = None
    # A snapshot can be newer than frames that are still on their way.
    snapshot_version: int = 0
    shut_out: bool = False  # it is being closed, and is neither sent nor heard any more
    sent_version: int = 0  # in a crowd, it may have been sent more than the others

    def push(self, frame: Frame, message: bytes) -> None:
        """`message` is the frame in this socket's language."""
        if frame.version <= self.snapshot_version or self.shut_out:
            return
        if not (frame.barred or frame.locked):
            self.outbox.push(message)
            return
        refusal = why_frame_shuts_out(self.player, frame.barred, frame.locked)
        # They see the change that shuts them out, but a catch-up also holds what came after it.
        if not refusal or frame.version == frame.since + 1:
            self.outbox.push(message)
        if refusal:
            self.shut_out = True
            self.disconnect(refusal, Close.SHUT_OUT)

    def disconnect(self, refusal: Refusal, code: Close) -> None:
        self.outbox.push(protocol.error(None, refusal, self.language))
        self.outbox.close(code)


class Subscribers:
    def __init__(self, table_id: int) -> None:
        self.table_id = table_id
        self.sockets: set[Subscriber] = set()
        self.version: int | None = None  # unknown until the first frame or snapshot
        self.only_chat = False
        self.wanted = 0  # the latest version known to be committed
        self.last_sent_at = time.monotonic()
        self._waiting: list[tuple[int, Callable[[], None]]] = []
        self._unsent: list[Frame] = []  # shown, but not yet to everyone
        self._shut_out: tuple[Sequence[int], bool] = ((), False)  # by the latest frame
        self._sending: asyncio.TimerHandle | None = None

    def subscribe(self, subscriber: Subscriber) -> None:
        subscriber.held = []
        self.sockets.add(subscriber)

    def send_snapshot(self, subscriber: Subscriber, snapshot: Snapshot) -> None:
        you = subscriber.player and {"player": subscriber.player, "name": subscriber.name}
        message = {"type": "snapshot", "now": now_ms(), "you": you, **snapshot._asdict()}
        subscriber.outbox.push(worded(unworded(message), subscriber.language))
        held, subscriber.held, subscriber.snapshot_version = subscriber.held, None, snapshot.version
        for frame in held or ():
            subscriber.push(frame, frame.message(subscriber.language))
            subscriber.sent_version = frame.version
        if self.version is None:
            self.version = snapshot.version

    def misses_before(self, frame: Frame) -> bool:
        return self.version is not None and frame.since > self.version

    def show(self, frame: Frame) -> None:
        if self.version is not None and frame.version <= self.version:
            return
        follows_on = self.version in (None, frame.since)
        self.version, self.last_sent_at = frame.version, time.monotonic()
        shut_out_before, self._shut_out = self._shut_out, (tuple(frame.barred), frame.locked)
        # A frame that shuts someone out, or comes after a gap, cannot be joined to earlier ones.
        if len(self.sockets) > CROWD and follows_on and self._shut_out == shut_out_before:
            self._show_to_crowd(frame)
        else:
            if self._unsent:
                self.send_unsent()
            messages: dict[str, bytes] = {}  # by language
            for subscriber in self.sockets:
                if subscriber.held is not None:
                    subscriber.held.append(frame)
                    continue
                if (language := subscriber.language) not in messages:
                    messages[language] = frame.message(language)
                subscriber.push(frame, messages[language])
        if self._waiting:
            waiting, self._waiting = self._waiting, []
            for version, then in waiting:
                self.once_shown(version, then)

    def _show_to_crowd(self, frame: Frame) -> None:
        self._unsent.append(frame)
        for subscriber in self.sockets:
            if subscriber.held is not None:
                subscriber.held.append(frame)
        loop = asyncio.get_running_loop()
        if (seated := frame.urgent_for) is None:
            self._sending = self._sending or loop.call_later(BACKERS_WAIT_SECONDS, self.send_unsent)
            return
        self._send_to([each for each in self.sockets if each.player in seated])
        if self._sending:
            self._sending.cancel()
        self._sending = loop.call_later(0, self.send_unsent)  # after the mover's ack

    def send_unsent(self) -> None:
        if self._sending:
            self._sending.cancel()
        self._send_to(self.sockets)
        self._unsent, self._sending = [], None

    def _send_to(self, subscribers: Iterable[Subscriber]) -> None:
        if not self._unsent:
            return
        made: dict[tuple[int, str], tuple[Frame, bytes]] = {}
        since, version = self._unsent[0].since, self._unsent[-1].version
        for subscriber in subscribers:
            has = max(subscriber.sent_version, subscriber.snapshot_version, since)
            if subscriber.held is not None or has >= version:
                continue
            if (key := (has, subscriber.language)) not in made:
                frame = protocol.joined([each for each in self._unsent if each.version > has])
                made[key] = frame, frame.message(subscriber.language)
            subscriber.sent_version = version
            subscriber.push(*made[key])

    def answer(self, subscriber: Subscriber, message: bytes) -> None:
        """An ack or a heartbeat names a version, so it must not overtake that version's frame."""
        if self._unsent:
            self._send_to([subscriber])
        subscriber.outbox.push(message)

    def once_shown(self, version: int, then: Callable[[], None]) -> None:
        if self.version is None or version <= self.version:
            then()
        else:
            self._waiting.append((version, then))

    def disconnect_all(self, refusal: Refusal, code: Close) -> None:
        for subscriber in self.sockets:
            subscriber.disconnect(refusal, code)

    def heartbeat(self, paused: bool) -> bytes:
        return protocol.heartbeat(self.version or 0, now_ms(), paused)

    def send_heartbeat(self, paused: bool) -> None:
        self.send_unsent()
        message, self.last_sent_at = self.heartbeat(paused), time.monotonic()
        for subscriber in self.sockets:
            if subscriber.held is None:
                subscriber.outbox.push(message)
