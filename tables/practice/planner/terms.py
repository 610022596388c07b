"""A player's money, limits and pace. Money is in any one currency."""

from typing import NamedTuple

from tables.engine.blackjack.counting.ramp import UNITS, Ramp
from tables.engine.blackjack.counting.suggestion import ramp_of


class Terms(NamedTuple):
    bankroll: int = 15_000
    min_bet: int = 10
    max_bet: int = 150
    risk_pct: int = 5
    rounds_per_hour: int = 100
    hours: int = 20

    @property
    def risk(self) -> float:
        return self.risk_pct / 100

    @property
    def largest_units(self) -> float:
        return min(self.max_bet / self.min_bet, UNITS[1])

    def within_limits(self, ramp: Ramp) -> Ramp:
        return ramp_of((at, min(max(units, 1), self.largest_units)) for at, units in ramp.steps)
