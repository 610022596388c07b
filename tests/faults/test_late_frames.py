"""A snapshot is read from the database, so it can overtake frames that are still in Redis."""

import json

from tables.live.audience import Audience, Viewer
from tables.live.protocol import Frame
from tables.live.reader import Snapshot


class Inbox(list):
    def push(self, message):
        self.append(json.loads(message)["version"])


def join(audience, version):
    viewer = Viewer(Inbox(), None, "", 0)
    audience.subscribe(viewer)
    audience.welcome(viewer, Snapshot(version, None, [], []))
    return viewer.outbox


def test_a_newcomer_is_never_shown_a_frame_older_than_their_snapshot():
    audience = Audience(1)
    regular, newcomer = join(audience, 8), join(audience, 10)
    for version in (9, 10, 11):
        audience.show(Frame(1, version - 1, version, json.dumps({"version": version}).encode()))
    assert (regular, newcomer) == ([8, 9, 10, 11], [10, 11])
