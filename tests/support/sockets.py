"""A client of the socket protocol, over a real socket."""

import json
import secrets
import time

from websockets.sync.client import connect

TIMEOUT_SECONDS = 20


def cookie_header(cookies):
    return {"Cookie": "; ".join(f"{name}={value}" for name, value in cookies.items())}


class Socket:
    """Messages are read only while a method waits. `view` is the latest one read."""

    def __init__(self, url, slug, account=None, query=""):
        self.url, self.slug, self.account, self.query = url, slug, account, query
        self.player = account and account["player"]
        self.messages = []
        self.reconnect()

    def reconnect(self):
        self.connection = connect(
            f"{self.url.replace('http', 'ws', 1)}/ws/tables/{self.slug}/{self.query}",
            origin=self.url,
            additional_headers=self.account and cookie_header(self.account["cookies"]),
            max_queue=None,
            proxy=None,
            close_timeout=1,
        ).__enter__()
        self.snapshot = self.receive()
        assert self.snapshot["type"] == "snapshot", self.snapshot

    def close(self):
        self.connection.close()

    def receive(self, timeout=TIMEOUT_SECONDS):
        message = json.loads(self.connection.recv(timeout))
        self.messages.append(message)
        if "view" in message:
            self.view, self.version = message["view"], message["version"]
        return message

    def until(self, condition, timeout=TIMEOUT_SECONDS):
        """Read until `condition(view)` holds, and give that view."""
        deadline = time.monotonic() + timeout
        while not condition(self.view):
            self.receive(max(deadline - time.monotonic(), 0))
        return self.view

    def catch_up(self, other):
        self.until(lambda _: self.version >= other.version)

    def send(self, kind, **fields):
        message = {"type": kind, "id": secrets.token_hex(6), **fields}
        self.connection.send(json.dumps(message))
        return message["id"]

    def answer_to(self, command_id):
        while True:
            message = self.receive()
            if message["type"] in ("ack", "error") and message["id"] == command_id:
                return message

    def ask(self, kind, **fields):
        """Send a command, and give its ack or its error."""
        return self.answer_to(self.send(kind, **fields))

    def do(self, kind, **fields):
        answer = self.ask(kind, **fields)
        assert answer["type"] == "ack", answer
        return answer

    def bet(self, chips=10, **fields):
        self.until(lambda view: view["phase"] == "betting")
        return self.do("bet", round=self.view["round"], amount=chips * 100, **fields)

    def act(self, action):
        """Wait for the turn, then take it."""
        self.until(lambda _: self.seat["actions"])
        return self.do("act", decision=self.view["decision"], action=action)

    @property
    def seat(self):
        return next((s for s in self.view["seats"] if s["player"] == self.player), None)

    def events(self, kind=None):
        events = [event for message in self.messages for event in message.get("events", ())]
        return [event for event in events if kind in (None, event["type"])]
