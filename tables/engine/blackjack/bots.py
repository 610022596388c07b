"""How a bot plays: the smallest bet, no insurance, and otherwise as the coach advises."""

from collections.abc import Collection, Sequence

from tables.engine.blackjack.actions import Action
from tables.engine.blackjack.hand import POINTS, score
from tables.engine.blackjack.odds.analysis import Analysis
from tables.engine.blackjack.odds.coach import advise
from tables.engine.blackjack.odds.holdings import ACE
from tables.engine.blackjack.rules import Rules
from tables.engine.cards import Card
from tables.engine.chips import CHIP


def choose_bet(rules: Rules) -> int:
    return rules.min_bet * CHIP


def choose_tournament_bet(
    rules: Rules, stack: int, behind: int, rounds_left: int, mood: int
) -> int:
    """A few hundredths of the stack, by `mood`. Near the end, enough to pass the leader."""
    wanted = stack * (2 + mood % 9) // 100
    if behind > 0 and rounds_left <= 2:
        wanted = max(wanted, behind // rounds_left + rules.min_bet * CHIP)
    steps = max(wanted // (rules.min_bet * CHIP), 1)
    return min(steps * rules.min_bet, rules.max_bet, stack // CHIP) * CHIP


def choose_action(
    analysis: Analysis | None,
    cards: Sequence[Card],
    upcard: Card,
    legal: Collection[Action],
    hands: int,
) -> Action:
    """Without an analysis it plays by rule of thumb, so that no table waits for one."""
    if analysis is None:
        return _rule_of_thumb(cards, upcard, legal)
    uninsured = [action for action in legal if action != Action.INSURE]
    return advise(analysis, cards, upcard, uninsured, hands).best


def _rule_of_thumb(cards: Sequence[Card], upcard: Card, legal: Collection[Action]) -> Action:
    if Action.DECLINE in legal:
        return Action.DECLINE
    total, soft, _ = score(cards)
    dealer = 11 if POINTS[upcard] == ACE else POINTS[upcard]
    if Action.SPLIT in legal and POINTS[cards[0]] in (ACE, 8):
        return Action.SPLIT
    if Action.DOUBLE in legal and total in (10, 11) and total > dealer:
        return Action.DOUBLE
    stands_from = 18 if soft else 12 if dealer <= 6 else 17
    return Action.HIT if total < stands_from and Action.HIT in legal else Action.STAND
