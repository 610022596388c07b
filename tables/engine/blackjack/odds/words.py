"""Hands, upcards and mistakes in words, for the coach, the drills and a player's record."""

from tables.engine.blackjack.actions import Action
from tables.engine.blackjack.odds.chart import ChartRow, HandKind
from tables.engine.blackjack.odds.holdings import ACE, points_name
from tables.engine.text import Text, Value, msg, nmsg


def holding(row: ChartRow) -> Text | int:
    """Such as "soft 18". A hard total is only its number."""
    match row.kind:
        case HandKind.ANY:
            # Translators: Fills %(hand)s in other messages.
            return msg("any hand")
        case HandKind.PAIR if row.total == ACE:
            # Translators: Fills %(hand)s in other messages, so it must not change with its place.
            return msg("a pair of aces")
        case HandKind.PAIR:
            # Translators: Such as "a pair of 8s". Fills %(hand)s in other messages.
            return msg("a pair of %(rank)ss", rank=row.total)
        case HandKind.SOFT:
            # Translators: A hand whose ace counts 11. Fills %(hand)s in other messages.
            return msg("soft %(total)s", total=row.total)
    return row.total


def long_holding(row: ChartRow, card_count: int) -> Text:
    """Where the number of cards matters."""
    # Translators: Such as "3-card soft 18": a hand of three or more cards. Fills %(hand)s.
    return nmsg("%(count)s-card %(hand)s", "%(count)s-card %(hand)s", card_count, hand=holding(row))


def upcard_words(points: int) -> Text:
    if points == ACE:
        # Translators: The dealer's card. It fills %(upcard)s, always after "against".
        return msg("an ace")
    if points == 8:
        # Translators: The dealer's card. It fills %(upcard)s, always after "against".
        return msg("an 8")
    # Translators: The dealer's card, such as "a 10". It fills %(upcard)s, always after "against".
    return msg("a %(rank)s", rank=points)


def versus(hand: Value, upcard: int) -> Text:
    # Translators: "16 v 10": the player's hand against the dealer's card. Keep it very short.
    return msg("%(hand)s v %(card)s", hand=hand, card=points_name(upcard))


def mistake(chosen: Action, row: ChartRow, upcard: int, system_name: str = "") -> Text:
    """Such as "Standing on 16 against a 10". A system is named if its index was missed."""
    if chosen is Action.INSURE:
        # Translators: The name of a mistake.
        return msg("Taking insurance")
    name = _mistake(chosen, row, upcard)
    if not system_name:
        return name
    # Translators: The name of a mistake, and the card-counting system that called for another play.
    return msg("%(mistake)s, despite the %(system)s count", mistake=name, system=system_name)


def _mistake(chosen: Action, row: ChartRow, upcard: int) -> Text:
    if row.kind is HandKind.ANY:
        # Translators: The name of a mistake.
        return msg("Declining insurance")
    blanks = {"hand": holding(row), "upcard": upcard_words(upcard)}
    return {
        # Translators: The name of a mistake, such as "Hitting soft 18 against a 6".
        Action.HIT: msg("Hitting %(hand)s against %(upcard)s", **blanks),
        Action.STAND: msg("Standing on %(hand)s against %(upcard)s", **blanks),
        Action.DOUBLE: msg("Doubling on %(hand)s against %(upcard)s", **blanks),
        Action.SPLIT: msg("Splitting %(hand)s against %(upcard)s", **blanks),
        Action.SURRENDER: msg("Surrendering %(hand)s against %(upcard)s", **blanks),
        # Translators: The name of a mistake: turning down an early surrender.
        Action.DECLINE: msg("Playing on with %(hand)s against %(upcard)s", **blanks),
    }[chosen]
