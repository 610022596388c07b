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

from tests.faults.frame_checker import after_events
from tests.support.sockets import cookie_header

# These errors do not say whether an earlier copy of the command took effect, so it is sent again.
RETRY_CODES = ("unavailable", "too_fast")
RESEND_SECONDS = 0.3
CHAT_INTERVAL_SECONDS = 4
MIN_BET = 5_00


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
    """`restless` players leave after every round, and try at once to sit down again.

    A `greedy` one takes and gives up extra spots.
    """

    def __init__(self, crowd, table, account, home, seed, restless=False, greedy=False):
        super().__init__(daemon=True)
        self.crowd, self.checker = crowd, crowd.checker
        self.table, self.account, self.player = table, account, account["player"]
        self.home, self.server, self.restless, self.greedy = home, None, restless, greedy
        self.random = random.Random(seed)
        self.ids = (f"{seed}-{number}" for number in itertools.count())
        self.commands = {}
        self.pending = None
        self.view, self.version = None, 0
        self.backers = {}  # their rows by player, as a page keeps them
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
                self.backers = {row["player"]: row for row in message.get("backers", ())}
            case "frame":
                self._expect(message["version"] > self.version, "got an old frame", message)
                if (
                    message["since"] > self.version
                ):  # only a snapshot has the backers that it missed
                    raise ConnectionResetError
                self.backers = after_events(self.backers, message["events"])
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
            recent = list(self.commands.values())[-8:]
            late = [each for each in recent if each.acks and each.table == self.table]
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
        spots = [seat for seat in view["seats"] if seat["player"] == self.player]
        if asked := [seat for seat in spots if seat["actions"]]:
            seat = self.random.choice(asked)
            action = self.random.choice(seat["actions"])
            act = {"type": "act", "decision": view["decision"], "action": action}
            return act | {"seat": seat["seat"]}
        bare = [seat for seat in spots if view["phase"] == "betting" and not seat["bet"]]
        if bare and bare[0]["can_refill"]:
            return {"type": "refill"}
        if bare and self.restless and bare[0]["last_bet"]:
            return {"type": "leave"}
        # Once the crowd is told to stop, it still finishes a round that anyone has bet on.
        if bare and (self.crowd.playing or any(other["bet"] for other in view["seats"])):
            return self._bet(spots, bare)
        if self.crowd.playing and not spots:
            return {"type": "sit"}
        return self._chat()

    def _bet(self, spots, bare):
        seat, round_ = bare[0], self.view["round"]
        if seat.get("can_drop_spot") and (seat["stack"] < MIN_BET or self.random.random() < 0.15):
            return {"type": "drop_spot", "seat": seat["seat"]}
        if self.greedy and seat.get("can_add_spot"):
            return {"type": "add_spot"}
        amount = self._amount(seat["stack"])
        together = 1 < len(spots) == len(bare) and amount * len(spots) <= seat["stack"]
        if together and self.random.random() < 0.5:
            bets = [{"seat": each["seat"], "amount": amount} for each in spots]
            return {"type": "bets", "round": round_, "bets": bets}
        return {"type": "bet", "round": round_, "seat": seat["seat"], "amount": amount}

    def _amount(self, stack):
        return min(self.random.randint(5, 30), stack // 100) * 100

    def _chat(self):
        if self.crowd.playing and time.monotonic() >= self.next_chat:
            self.next_chat = time.monotonic() + CHAT_INTERVAL_SECONDS
            return {"type": "say", "text": next(self.ids)}
        return None


class Backer(Client):
    """Never sits. They bet behind some spot for every deal, often while a round is in play."""

    def _choose(self):
        view, row = self.view, self.backers.get(self.player, {"stack": 1000_00})
        if not (self.crowd.playing and view["seats"]) or "bet" in row:
            return self._chat()
        if row.get("can_refill"):
            return {"type": "refill"}
        if row["stack"] < MIN_BET:
            return self._chat()
        return {
            "type": "bet_behind",
            "round": view["round"] + (0 if view["phase"] == "betting" else 1),
            "seat": self.random.choice(view["seats"])["seat"],
            "amount": self._amount(row["stack"]),
        }
