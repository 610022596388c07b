"""What a child process is asked to simulate for the planner."""

from hashlib import sha256
from typing import NamedTuple

from tables.engine.blackjack.counting.indices import Indices, indices_key
from tables.engine.blackjack.rules import Rules

# Part of the cache key. Raise it when the simulator's figures or their layout change.
VERSION = 2
ROUNDS = 50_000_000


class RunOrder(NamedTuple):
    rules: Rules
    indices: Indices
    rounds: int = ROUNDS

    @property
    def key(self) -> str:
        """A run depends on two rules that an analysis does not."""
        how = self.rules.penetration, self.rules.insurance, self.indices.system_key, self.rounds
        digest = sha256(repr(how).encode()).hexdigest()[:16]
        return f"{indices_key(self.rules)}/run{VERSION}/{digest}"
