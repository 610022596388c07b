"""A snapshot is read from the database, so it can overtake frames that are still in Redis."""

import json

from tables.live.broadcast.subscribers import Subscriber, Subscribers
from tables.live.protocol import Frame
from tables.live.store.snapshots import Snapshot


class Inbox(list):
    def push(self, message):
        self.append(json.loads(message)["version"])


def join(table, version):
    subscriber = Subscriber(Inbox(), None, "", 0)
    table.subscribe(subscriber)
    table.send_snapshot(subscriber, Snapshot(version, None, [], [], [], {}))
    return subscriber.outbox


def test_a_newcomer_is_never_shown_a_frame_older_than_their_snapshot():
    table = Subscribers(1)
    regular, newcomer = join(table, 8), join(table, 10)
    for version in (9, 10, 11):
        table.show(Frame(1, version - 1, version, json.dumps({"version": version}).encode()))
    assert (regular, newcomer) == ([8, 9, 10, 11], [10, 11])
