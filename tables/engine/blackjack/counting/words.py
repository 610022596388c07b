"""Indices in words, for the printed page, the command line, the drill and the coach."""

from tables.engine.blackjack.actions import Action
from tables.engine.blackjack.counting.indices import ANY_HAND, PENETRATION, SPREAD, Index
from tables.engine.blackjack.counting.systems import System
from tables.engine.blackjack.odds.holdings import points_name

WORTH = (
    f"Worth is what an index gains over the strategy chart, in smallest bets for each 100 rounds,"
    f" when bets follow the count from 1 to {SPREAD} and {PENETRATION:.0%} of the shoe is dealt."
)


def signed(count: float, places: int = 0) -> str:
    """A count as counters write it: +3, 0 or -1, with a true minus sign."""
    text = f"{count:+.{places}f}"
    return text[1:] if not float(text) else text.replace("-", "\N{MINUS SIGN}")


def count_name(system: System) -> str:
    return "true count" if system.balanced else "running count"


def situation(index: Index) -> str:
    """Such as "16 v 10"."""
    return "Insurance" if index.row == ANY_HAND else f"{index.hand} v {points_name(index.upcard)}"


def play_name(index: Index, action: Action) -> str:
    if index.row == ANY_HAND or Action.DECLINE not in (index.at_or_above, index.below):
        return action
    return "play on" if action is Action.DECLINE else "surrender early"


def rule(index: Index) -> str:
    """The departure from the chart, such as "stand at +4 or more" or "hit below 0"."""
    if index.usual is index.below:
        return f"{play_name(index, index.at_or_above)} at {signed(index.count)} or more"
    return f"{play_name(index, index.below)} below {signed(index.count)}"
