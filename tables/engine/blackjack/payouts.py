"""What each bet wins or loses."""

from collections.abc import Sequence

from tables.engine.blackjack import verdicts
from tables.engine.blackjack.hand import Score, score
from tables.engine.blackjack.results import HandResult, Outcome, SideResult
from tables.engine.blackjack.round import Hand, HandStatus, Spot
from tables.engine.blackjack.rule_values import NaturalTakes
from tables.engine.blackjack.rules import Rules
from tables.engine.blackjack.side_bets import SIDE_GAMES, SideBet
from tables.engine.cards import Card
from tables.engine.text import Fact


def is_natural(spot: Spot, hand: Hand) -> bool:
    return not spot.has_split and score(hand.cards).natural


def surrendered_early(rules: Rules, hand: Hand) -> bool:
    return hand.status is HandStatus.SURRENDERED and rules.surrender.is_early


def is_refunded_by_natural(rules: Rules, spot: Spot) -> bool:
    """Whether a dealer's natural would give back what the spot has added to its bet."""
    return rules.natural_takes is NaturalTakes.ORIGINAL and spot.has_split_or_doubled


def hand_results(
    rules: Rules, spot: Spot, dealer: Score, bet: int, stakes: Sequence[int]
) -> list[HandResult]:
    """Settles anyone's stakes on a spot, its player's or a backer's: one on each of its hands.

    `bet` is what they staked before any double or split.
    """
    staked = zip(spot.hands, stakes, strict=True)
    if dealer.natural and is_refunded_by_natural(rules, spot):
        first, *others = staked
        lost = _lost_to_natural(*first, -bet, verdicts.FIRST_BET_TAKEN)
        return [lost, *(_lost_to_natural(*each, 0, verdicts.ADDED_BET_RETURNED) for each in others)]
    return [_hand_result(rules, spot, hand, stake, dealer) for hand, stake in staked]


def _lost_to_natural(hand: Hand, stake: int, net: int, why: Fact) -> HandResult:
    return HandResult(hand.cards, score(hand.cards).total, stake, Outcome.LOSE, why, net)


def _hand_result(rules: Rules, spot: Spot, hand: Hand, stake: int, dealer: Score) -> HandResult:
    total = score(hand.cards).total

    def result(outcome: Outcome, net: int, why: Fact) -> HandResult:
        return HandResult(hand.cards, total, stake, outcome, why, net)

    if total > 21:
        return result(Outcome.BUST, -stake, verdicts.bust(total))
    if is_natural(spot, hand):
        if dealer.natural:
            return result(Outcome.PUSH, 0, verdicts.BOTH_NATURAL)
        won, staked = rules.blackjack_pays.odds
        return result(Outcome.NATURAL, stake * won // staked, verdicts.NATURAL)
    if dealer.natural and not surrendered_early(rules, hand):
        return result(Outcome.LOSE, -stake, verdicts.DEALER_NATURAL)
    if hand.status is HandStatus.SURRENDERED:
        return result(Outcome.SURRENDER, -stake // 2, verdicts.SURRENDERED)
    if hand.status is HandStatus.CHARLIE:
        return result(Outcome.WIN, stake, verdicts.charlie(len(hand.cards)))
    if dealer.bust:
        return result(Outcome.WIN, stake, verdicts.DEALER_BUST)
    if total > dealer.total:
        return result(Outcome.WIN, stake, verdicts.beats(total, dealer.total))
    if total < dealer.total:
        return result(Outcome.LOSE, -stake, verdicts.loses_to(total, dealer.total))
    return result(Outcome.PUSH, 0, verdicts.ties(total))


def insurance_net(insurance: int, dealer: Score) -> int:
    return 2 * insurance if dealer.natural else -insurance


def side_result(rules: Rules, side_bet: SideBet, stake: int, cards: Sequence[Card]) -> SideResult:
    """`cards` are the player's first two and the upcard."""
    game = SIDE_GAMES[side_bet]
    hand = str(game.scorer(cards[: game.card_count]))
    return SideResult(side_bet, stake, hand, stake * rules.side_pays.table(side_bet).get(hand, -1))
