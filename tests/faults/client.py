"""A player who keeps playing through every fault, and checks each message that arrives."""

import contextlib
import itertools
import json
import random
import threading
import time
from dataclasses import dataclass, field

from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

from tests.support.sockets import cookie_header

# These errors do not say whether an earlier copy of the command took effect, so it is sent again.
RETRY_CODES = ("unavailable", "too_fast")
RESEND_SECONDS = 0.3
CHAT_INTERVAL_SECONDS = 4


@dataclass
class Command:
    table: str
    player: int
    message: dict
    sent: int = 0
    refused: int = 0
    acks: set = field(default_factory=set)  # the versions that it was acknowledged at

    @property
    def in_doubt(self):
        """Whether a copy went unanswered, and so may or may not have taken effect."""
        return not self.acks and self.sent > self.refused


class Client(threading.Thread):
    """`restless` players leave after every round, and try at once to sit down again."""

    def __init__(self, crowd, table, account, home, seed, restless=False):
        super().__init__(daemon=True)
        self.crowd, self.checker = crowd, crowd.checker
        self.table, self.account, self.player = table, account, account["player"]
        self.home, self.server, self.restless = home, None, restless
        self.random = random.Random(seed)
        self.ids = (f"{seed}-{number}" for number in itertools.count())
        self.commands = {}
        self.pending = None
        self.view, self.version = None, 0
        self.paused = self.told_of_outage = self.idle = False
        self.next_move = self.next_chat = 0

    def run(self):
        while not self.crowd.closed:
            servers = self.crowd.room.servers
            for server in (self.home, self.random.choice(servers)):
                with contextlib.suppress(OSError, WebSocketException):
                    self._play_on(server)
                    break
            self.server, self.idle = None, False
            time.sleep(0.2)

    def _play_on(self, server):
        """On a server that is not its home, the client stays only until the episode ends."""
        with connect(
            f"ws://127.0.0.1:{server.port}/ws/tables/{self.table}/",
            origin=server.url,
            additional_headers=cookie_header(self.account["cookies"]),
            proxy=None,
            max_queue=None,
            open_timeout=3,
            close_timeout=0.1,
        ) as self.socket:
            episode, self.paused = self.crowd.episode, False
            while not self.crowd.closed and (server is self.home or episode == self.crowd.episode):
                with contextlib.suppress(TimeoutError):
                    self._receive(server, json.loads(self.socket.recv(0.05)))
                if self.server and time.monotonic() >= self.next_move:
                    self._move()

    def _receive(self, server, message):
        match message["type"]:
            case "snapshot":
                self._expect(message["version"] >= self.version, "got an old snapshot", message)
                self.server, self.joined_at, self.next_move = server, message["version"], 0
            case "frame":
                self._expect(message["version"] > self.version, "got an old frame", message)
            case "heartbeat":
                self.paused = message["paused"]
                self.told_of_outage |= self.paused
            case "ack":
                self._expect(
                    message["version"] <= self.version, "got an ack before its frame", message
                )
                command = self.commands[message["id"]]
                if command is self.pending and message["version"] <= self.joined_at:
                    self.checker.count("took effect unanswered, and were sent again")
                command.acks.add(message["version"])
                self._answered(command)
            case "error":
                self._refused(message)
        if "view" in message:
            self.view, self.version = message["view"], message["version"]
            self.checker.shown(self.table, message)

    def _refused(self, message):
        code, command = message["code"], self.commands.get(message["id"])
        self.checker.count(f"answers of {code}")
        self.told_of_outage |= code == "unavailable"
        self._expect(code not in ("internal", "table_damaged", "bad_input"), "was told", message)
        if command and code not in RETRY_CODES:
            self._expect(not command.acks, "was refused after an ack", message)
            command.refused += 1
            self._answered(command)
        elif command and command is self.pending:
            self.next_move = time.monotonic() + RESEND_SECONDS

    def _answered(self, command):
        if command is self.pending:
            self.pending = None
            self.next_move = time.monotonic() + self.random.uniform(0, self.crowd.max_think_seconds)

    def _expect(self, holds, problem, message):
        if not holds:
            brief = {key: message[key] for key in message.keys() - {"view", "events"}}
            self.checker.report(f"Player {self.player} at {self.table} {problem}: {brief}")

    def _move(self):
        if self.pending is None:
            self.idle = False
            choice = self._choose()
            if choice is None:
                self.idle = not self.crowd.playing
                return
            self.pending = Command(self.table, self.player, {"id": next(self.ids), **choice})
            self.commands[self.pending.message["id"]] = self.pending
            self.checker.commands.append(self.pending)
        self.next_move = float("inf")  # until the answer comes, or the connection is lost
        unlucky = self.crowd.playing and self.random.random() < self.crowd.network_fault_rate
        fault = unlucky and self.random.choice(["dropped", "repeated", "delayed", "cut off"])
        if fault:
            self.checker.count(f"commands {fault}")
        if fault == "dropped":
            self.next_move = time.monotonic() + RESEND_SECONDS
            return
        if fault == "delayed":  # a copy of an earlier command turns up now
            late = [c for c in list(self.commands.values())[-8:] if c.acks]
            if late:
                self._send(self.random.choice(late))
        self._send(self.pending)
        if fault == "repeated":
            self._send(self.pending)
        if fault == "cut off":
            if self.pending.message["type"] == "say":
                self.pending = None  # not sent again, so its outcome stays unknown
            raise ConnectionResetError

    def _send(self, command):
        command.sent += 1
        self.socket.send(json.dumps(command.message))
        self.crowd.sent_to[self.server].set()

    def _choose(self):
        view = self.view
        seat = next((seat for seat in view["seats"] if seat["player"] == self.player), None)
        if seat and seat["actions"]:
            action = self.random.choice(seat["actions"])
            return {"type": "act", "decision": view["decision"], "action": action}
        may_bet = seat and view["phase"] == "betting" and not seat["bet"]
        if may_bet and seat["can_refill"]:
            return {"type": "refill"}
        if may_bet and self.restless and seat["last_bet"]:
            return {"type": "leave"}
        # Once the crowd is told to stop, it still finishes a round that anyone has bet on.
        if may_bet and (self.crowd.playing or any(other["bet"] for other in view["seats"])):
            amount = min(self.random.randint(5, 30), seat["stack"] // 100) * 100
            return {"type": "bet", "round": view["round"], "amount": amount}
        if self.crowd.playing and not seat:
            return {"type": "sit"}
        if self.crowd.playing and time.monotonic() >= self.next_chat:
            self.next_chat = time.monotonic() + CHAT_INTERVAL_SECONDS
            return {"type": "say", "text": next(self.ids)}
        return None
