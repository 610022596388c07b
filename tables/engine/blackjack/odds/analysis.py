"""What the analyser finds out about a set of rules: plain data, made to be stored."""

from functools import lru_cache
from hashlib import sha256
from math import fsum

from msgspec import Struct
from msgspec.structs import astuple, replace

from tables.engine.blackjack.odds.chart import Chart
from tables.engine.blackjack.rule_values import HoleCard, NaturalTakes
from tables.engine.blackjack.rules import SPECS, Rules
from tables.engine.blackjack.side_bets import SideBet
from tables.engine.blackjack.side_pays import SidePays

# Part of every cache key. Raise it when the figures or their layout change.
VERSION = 3

ODDS_RULES = tuple(name for name, spec in SPECS.items() if spec.changes_odds)


class DealerOutcomes(Struct, frozen=True, array_like=True):
    """The chance of each way that the dealer's hand can end."""

    seventeen: float
    eighteen: float
    nineteen: float
    twenty: float
    twenty_one: float
    natural: float
    bust: float

    def after_peek(self) -> "DealerOutcomes":
        """The same chances, once it is known that the dealer has no natural."""
        chances = astuple(replace(self, natural=0.0))
        return DealerOutcomes(*(chance / (1 - self.natural) for chance in chances))


class UpcardOdds(Struct, frozen=True):
    """The odds against one upcard. `coach.advise` reads the values, which are in bets.

    Where `natural_takes_one_bet`, the values take it as known that the dealer has no natural.
    """

    dealer: DealerOutcomes  # with only the upcard gone from the shoe, before any peek
    stand_and_hit: bytes  # two little-endian float32 per holding; NaN if the shoe cannot deal it
    double: tuple[float, ...]  # per two-card holding
    split: dict[int, tuple[float, ...]]  # by points, then with room for 2, 3 and 4 hands


class Analysis(Struct, frozen=True):
    """The odds of perfect play from a fresh shoe, for one player who never insures."""

    rules: Rules  # as `odds_rules` gives them
    shoe: tuple[int, ...]  # how many cards it starts with of each number of points
    house_edge_pct: float  # of the first bet; negative when the rules favour the player
    standard_deviation: float  # of one round's result, in first bets; approximate for splits
    side_chances: dict[SideBet, dict[str, float]]  # of each hand, whether it is offered or not
    chart: Chart  # show players `chart.resolved(rules)`
    upcards: dict[int, UpcardOdds]  # by the upcard's points, the ace being 1

    def side_edge_pct(self, side_bet: SideBet, pays: SidePays) -> float:
        """The house edge, in percent of the side bet."""
        return -100 * self._side_moment(side_bet, pays, 1)

    def side_variance(self, side_bet: SideBet, pays: SidePays) -> float:
        """Of the result of one chip staked."""
        return self._side_moment(side_bet, pays, 2) - self._side_moment(side_bet, pays, 1) ** 2

    def _side_moment(self, side_bet: SideBet, pays: SidePays, power: int) -> float:
        table, chances = pays.table(side_bet), self.side_chances[side_bet]
        return fsum(chance * table.get(hand, -1) ** power for hand, chance in chances.items())


def natural_takes_one_bet(rules: Rules) -> bool:
    """Whether a dealer's natural costs the first bet and no more, however the hand is played."""
    return rules.hole_card is HoleCard.PEEK or rules.natural_takes is NaturalTakes.ORIGINAL


def odds_rules(rules: Rules) -> Rules:
    """The same rules, with each one that cannot change the odds back at its default."""
    return Rules(
        **{name: getattr(rules, name) for name in ODDS_RULES if SPECS[name].applies(rules)}
    )


def cache_key(rules: Rules) -> str:
    """Equal for two sets of rules exactly when their analyses are."""
    return f"v{VERSION}/{_digest(rules)}"


@lru_cache(1024)  # every bot's move, graded round and lobby card asks
def _digest(rules: Rules) -> str:
    same_odds = odds_rules(rules)
    values = {name: str(getattr(same_odds, name)) for name in ODDS_RULES}
    values["side_bets"] = " ".join(SideBet)  # an analysis has the chances of each
    # Hashed, so that it fits its column however many rules there come to be.
    return sha256(repr(sorted(values.items())).encode()).hexdigest()[:16]
