"""A bare WebSocket client. A library's would take more CPU than the server that it measures."""

import selectors
import socket
import zlib
from collections.abc import Callable
from contextlib import suppress

from websockets.extensions.permessage_deflate import PerMessageDeflate
from websockets.frames import Frame, Opcode

ROOM_ID = "bench"  # of every room under measurement
SESSION_COOKIE = f"soft17_{ROOM_ID}_sessionid"
COMPRESSED = 0x40  # in a frame's first byte

# Shared by all sockets, so that servers waiting their turn still have their pings answered.
_selector = selectors.DefaultSelector()


class BrokenRun(Exception):
    """A server did not play as it should, so its figures would mean nothing."""


def listen(seconds: float) -> None:
    """Wait at most this long for messages, and hand out those that came."""
    for key, _ in _selector.select(max(seconds, 0)):
        key.data()


def handshake(port: int, path: str, cookie: str) -> bytes:
    request = (
        f"GET {path} HTTP/1.1",
        f"Host: 127.0.0.1:{port}",
        f"Origin: http://127.0.0.1:{port}",
        f"Cookie: {SESSION_COOKIE}={cookie}",
        "Connection: Upgrade",
        "Upgrade: websocket",
        "Sec-WebSocket-Version: 13",
        "Sec-WebSocket-Key: c29mdDE3LWJlbmNobWFyaw==",
        # What a browser adds, since a server may keep it for as long as the socket lives.
        "Sec-WebSocket-Extensions: permessage-deflate; client_max_window_bits",
        "User-Agent: Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko)",
        "Accept-Encoding: gzip, deflate",
        "Accept-Language: en-GB,en;q=0.9",
        "Cache-Control: no-cache",
    )
    return "\r\n".join([*request, "", ""]).encode()


def fetch(port: int, path: str) -> None:
    """GET without waiting, and hang up once there is an answer."""
    client = socket.socket()
    client.setblocking(False)
    client.connect_ex(("127.0.0.1", port))

    def connected() -> None:
        with suppress(OSError):  # it was refused, as the read will find
            client.sendall(f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\n\r\n".encode())
        _selector.modify(client, selectors.EVENT_READ, answered)

    def answered() -> None:
        with client, suppress(OSError):
            _selector.unregister(client)
            client.recv(65536)

    _selector.register(client, selectors.EVENT_WRITE, connected)


class Wire:
    """It connects without waiting. With no `lost`, a socket that never opens breaks the run."""

    def __init__(
        self,
        port: int,
        path: str,
        cookie: str,
        hear: Callable[[bytes], None],
        lost: Callable[[], None] | None = None,
    ) -> None:
        self._hear = hear
        self._lost = lost
        self._handshake = handshake(port, path, cookie)
        self._unread = b""
        self.is_open = False
        self._deflate: list[PerMessageDeflate] = []  # if the server agrees to it
        self._inflater = zlib.decompressobj(-zlib.MAX_WBITS)
        self.bytes_received = 0
        self._socket = socket.socket()
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._socket.setblocking(False)
        self._socket.connect_ex(("127.0.0.1", port))
        _selector.register(self._socket, selectors.EVENT_WRITE, self._connected)

    def _connected(self) -> None:
        with suppress(OSError):  # it was refused, as the first read will find
            self._socket.sendall(self._handshake)
        _selector.modify(self._socket, selectors.EVENT_READ, self._read)

    def send(self, message: bytes, opcode: Opcode = Opcode.TEXT) -> None:
        with suppress(OSError):  # it has been dropped
            self._socket.sendall(
                Frame(opcode, message).serialize(mask=True, extensions=self._deflate)
            )

    def close(self) -> None:
        if self._socket.fileno() >= 0:
            _selector.unregister(self._socket)
            self._socket.close()

    def _read(self) -> None:
        news = b""
        with suppress(ConnectionError, TimeoutError):
            news = self._socket.recv(65536)
        if self._lost and not news:
            self.close()
            self._lost()
            return
        if not (news or self.is_open):
            raise BrokenRun("A server dropped a socket without answering its handshake.")
        if not news:  # a swamped server drops sockets; that table's next move goes unanswered
            self.close()
        self.bytes_received += len(news)
        data = self._unread + news
        if not self.is_open and b"\r\n\r\n" in data:
            head, _, data = data.partition(b"\r\n\r\n")
            if not head.startswith(b"HTTP/1.1 101"):
                raise BrokenRun(f"The server refused a socket: {head.splitlines()[0].decode()}")
            self.is_open = True
            if b"permessage-deflate" in head:
                self._deflate = [PerMessageDeflate(False, True, zlib.MAX_WBITS, zlib.MAX_WBITS)]
        while self.is_open and len(data) >= 2:
            start = {126: 4, 127: 10}.get(data[1], 2)
            end = start + (int.from_bytes(data[2:start]) or data[1])
            if len(data) < end:
                break
            opcode, message = data[0] & 0x0F, data[start:end]
            if data[0] & COMPRESSED:
                message = self._inflater.decompress(message + b"\x00\x00\xff\xff")
            data = data[end:]
            if opcode == Opcode.TEXT:
                self._hear(message)
            elif opcode == Opcode.PING:
                self.send(message, Opcode.PONG)
        self._unread = data
