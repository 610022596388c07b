"""A real room whose rate limits and crowds keep the test's time."""

import os

from tests.support.room import Room


class StillRoom(Room):
    main = "tests.support.still_clock:main"

    def let_pass(self, seconds):
        clock = self.folder / "data/clock"
        os.truncate(clock, clock.stat().st_size + seconds)
