"""Roughly what dealing on to a cut card adds to the house edge of a fresh shoe."""

from tables.engine.blackjack.rules import Rules


def cut_card_effect(rules: Rules) -> float:
    """An estimate in percentage points, for one player who does not count cards.

    A run of small cards makes long rounds and reaches the cut card sooner, while a run of tens
    and aces leaves room for one more round from a poor shoe. The effect falls nearly as 1 / decks
    and hardly depends on where the cut card is. The constants are a fit to simulated play.
    """
    return 0.163 / (rules.decks + 0.2) if rules.penetration else 0.0
