"""What this process has done, in plain numbers. /metrics reads them; counting costs no lock."""

from bisect import bisect_left
from collections import Counter


class Spread:
    """How many values fell at or under each bound. The last count is of those over them all."""

    def __init__(self, *bounds: float) -> None:
        self.bounds = bounds
        self.counts = [0] * (len(bounds) + 1)
        self.total = 0.0

    def add(self, value: float) -> None:
        self.counts[bisect_left(self.bounds, value)] += 1
        self.total += value


class Tallies:
    def __init__(self) -> None:
        self.sockets = 0
        self.in_flight = 0
        self.commands: Counter[str] = Counter(ok=0)  # by error code
        self.turned_away = 0
        self.commit_seconds = Spread(0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5)
        self.batch_size = Spread(1, 2, 5, 10, 25, 50, 100)

    def committed(self, commands: int, seconds: float) -> None:
        self.batch_size.add(commands)
        self.commit_seconds.add(seconds)


tallies = Tallies()
