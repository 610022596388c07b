"""A table's rules in plain words."""

from tables.engine.blackjack.rules import DealerRule, DoubleOn, HoleCard, Rules, Surrender
from tables.engine.blackjack.side_bets import SIDE_GAMES, offered


def headline(rules: Rules) -> list[str]:
    """What is printed on the felt."""
    won, staked = rules.blackjack_pays.odds
    dealer = "hits" if rules.dealer_rule is DealerRule.H17 else "stands on"
    return [f"Blackjack pays {won} to {staked}", f"Dealer {dealer} soft 17"]


def details(rules: Rules) -> list[str]:
    """The rest, as short phrases."""
    phrases = [
        "Single deck" if rules.decks == 1 else f"{rules.decks} decks",
        "No hole card" if rules.hole_card is HoleCard.NONE else "Dealer peeks for blackjack",
        {
            DoubleOn.ANY: "Double on any two cards",
            DoubleOn.NINE_TO_ELEVEN: "Double on 9 to 11",
            DoubleOn.TEN_OR_ELEVEN: "Double on 10 or 11",
        }[rules.double_on],
        *_splitting(rules),
        "Late surrender" if rules.surrender is Surrender.LATE else "No surrender",
        "Insurance pays 2 to 1" if rules.insurance else "No insurance",
    ]
    return phrases + [f"{SIDE_GAMES[side_bet].title} side bet" for side_bet in offered(rules)]


def _splitting(rules: Rules) -> list[str]:
    if rules.max_hands == 1:
        return ["No splitting"]
    phrases = [
        "Split once" if rules.max_hands == 2 else f"Split to {rules.max_hands} hands",
        "Double after split" if rules.double_after_split else "No double after split",
    ]
    if rules.resplit_aces and rules.max_hands > 2:
        phrases.append("Resplit aces")
    if rules.hit_split_aces:
        phrases.append("Hit split aces")
    return phrases
