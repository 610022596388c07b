"""The chart and the edge straight from the rules, for other programs. A room has its own cache."""

from collections.abc import Collection, Iterable
from functools import lru_cache

from tables.engine.blackjack.actions import Action
from tables.engine.blackjack.odds.analysis import Analysis, odds_rules
from tables.engine.blackjack.odds.judgement import judge
from tables.engine.blackjack.rules import Rules
from tables.engine.cards import parse_card, parse_cards


def house_edge_pct(rules: Rules) -> float:
    """Exact, for perfect play from a fresh shoe, in percent of the first bet."""
    return _analysis(rules).house_edge_pct


def chart_play(
    rules: Rules, cards: str | Iterable[str], upcard: str, legal: Collection[Action] | None = None
) -> Action:
    """What the strategy chart says. Without `legal`, the hand is one that was not split.

    Raises `InvalidCard`, or `NoAdvice` for a hand that is bust or that the shoe cannot deal.
    """
    actions = None if legal is None else [Action(each) for each in legal]
    return judge(_analysis(rules), parse_cards(cards), parse_card(upcard), actions).chart


@lru_cache(32)
def _analysis(rules: Rules) -> Analysis:
    from tables.engine.blackjack.odds.analyser import analyse  # so a server never loads numpy

    return analyse(odds_rules(rules))
