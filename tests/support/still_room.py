"""A real room whose rate limits and crowds keep the test's time."""

import os
from unittest.mock import patch

from tests.support.room import Room


class StillRoom(Room):
    def __init__(self, folder):
        with patch("tests.support.room.SOFT17_MAIN", "tests.support.still_clock:main"):
            super().__init__(folder)

    def let_pass(self, seconds):
        clock = self.folder / "data/clock"
        os.truncate(clock, clock.stat().st_size + seconds)
