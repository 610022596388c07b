"""What one system is worth under one set of rules: plain data, made to be stored."""

from collections.abc import Collection
from typing import NamedTuple

from msgspec import Struct

from tables.engine.blackjack.actions import Action
from tables.engine.blackjack.counting.systems import SYSTEMS, System
from tables.engine.blackjack.odds.analysis import cache_key
from tables.engine.blackjack.odds.chart import ChartRow, HandKind
from tables.engine.blackjack.odds.holdings import points_name
from tables.engine.blackjack.rules import Rules

# Part of the cache key. Raise it when the systems, the figures or their layout change.
VERSION = 2

ANY_HAND = ChartRow(HandKind.ANY, 0)


class Index(Struct, frozen=True):
    """The count at which a play changes."""

    row: ChartRow
    upcard: int  # its points, the ace being 1
    count: int  # a true count, or for an unbalanced system a running count
    at_or_above: Action
    below: Action
    usual: Action  # the one of those two that the strategy chart takes
    # What the upper play gains over the lower, in bets for each round: the coefficients of 1, the
    # true count and its square.
    gain: tuple[float, ...]

    def play(self, count: float) -> Action:
        return self.at_or_above if count >= self.count else self.below

    @property
    def key(self) -> str:
        """Stored with a player's mistakes and drill progress."""
        spot = f"{self.row.kind}-{self.row.total}-{self.upcard}"
        return f"{spot}-{self.below}-{self.count}-{self.at_or_above}"

    @property
    def hand(self) -> str:
        """Such as "16", "A,7" or "10,10"."""
        kind, total = self.row
        if kind is HandKind.PAIR:
            return f"{points_name(total)},{points_name(total)}"
        if kind is HandKind.SOFT:
            return f"A,{total - 11}"
        return "any" if kind is HandKind.ANY else str(total)


# An action that some count calls for. With no index, every count does.
Option = tuple[Action, Index | None]


class Trend(NamedTuple):
    """What the true count adds to an action's value, in bets."""

    slope: float
    bend: float

    def at(self, true_count: float) -> float:
        return self.slope * true_count + self.bend * true_count**2


class CellIndices(Struct, frozen=True):
    """A row of the chart against one upcard."""

    options: tuple[Option, ...]  # in the order in which a player considers them
    trends: dict[Action, Trend]

    def play(self, count: float, legal: Collection[Action]) -> Action | None:
        for action, index in self.options:
            if action in legal and (index is None or index.play(count) is action):
                return action
        return None


class Indices(Struct, frozen=True):
    system_key: str
    house_edge_pct: float  # of a fresh shoe
    points_per_count: float  # what a point of true count takes off that
    betting_correlation: float  # between the tags and each card's effect on the edge
    reach: float  # indices were looked for this far from a true count of 0
    turns: dict[str, CellIndices]  # by `cell_name`
    offers: dict[str, CellIndices]  # insurance, and surrender before the peek

    @property
    def system(self) -> System:
        return SYSTEMS[self.system_key]

    def estimate_pct(self, true_count: float) -> float:
        """The house edge that this count suggests."""
        return self.house_edge_pct - self.points_per_count * true_count

    def listed(self, rules: Rules) -> list[Index]:
        """Insurance changes no odds, so tables with it and without share their indices."""
        return [
            index
            for cell in (*self.offers.values(), *self.turns.values())
            for _, index in cell.options
            if index and (rules.insurance or index.row != ANY_HAND)
        ]


EverySystem = dict[str, Indices]  # by the system's key


def cell_name(row: ChartRow, upcard: int) -> str:
    return f"{row.kind} {row.total} v {upcard}"


def indices_key(rules: Rules) -> str:
    return f"{cache_key(rules)}/indices{VERSION}"
