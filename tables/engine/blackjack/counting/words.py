"""Indices in words, for the printed page, the command line, the drill and the coach."""

from tables.engine.blackjack.actions import Action
from tables.engine.blackjack.counting.indices import ANY_HAND, Index
from tables.engine.blackjack.counting.ramp import Ramp
from tables.engine.blackjack.counting.systems import System
from tables.engine.blackjack.odds.words import versus
from tables.engine.text import AllOf, Number, Text, msg


def worth(cut: float, ramp: Ramp) -> list[Text]:
    """What the figures beside the indices mean, and the game that they are for."""
    meaning = msg(
        "Worth is what an index gains over the strategy chart, in smallest bets for each 100"
        " rounds, when %(share)s of the shoe is dealt.",
        share=Number(cut, 0, share=True),
    )
    if not ramp.steps:
        return [meaning, msg("Every bet is the same.")]
    steps = (
        # Translators: One step of a bet ramp: so many times the smallest bet, from this count up.
        msg("%(units)s× from %(at)s", units=Number(units), at=signed(at))
        for at, units in ramp.steps
    )
    return [meaning, msg("Bets follow the count: %(steps)s.", steps=AllOf(tuple(steps)))]


def signed(count: int) -> str:
    """A whole count as counters write it: +3, 0 or -1, with a true minus sign."""
    return f"{count:+}".replace("-", "\N{MINUS SIGN}") if count else "0"


def count_name(system: System) -> Text:
    if system.balanced:
        # Translators: In card counting, the running count divided by the decks left.
        return msg("True count")
    # Translators: In card counting, the sum of the tags of all the cards seen so far.
    return msg("Running count")


def situation(index: Index) -> Text:
    """Such as "16 v 10"."""
    return msg("Insurance") if index.row == ANY_HAND else versus(index.hand, index.upcard)


def is_early_surrender(index: Index) -> bool:
    return index.row != ANY_HAND and Action.DECLINE in (index.at_or_above, index.below)


def rule(index: Index) -> Text:
    """The departure from the chart, such as "stand at +4 or more" or "hit below 0"."""
    count, rises = signed(index.count), index.usual is index.below
    play = index.at_or_above if rises else index.below
    if play is Action.SURRENDER and is_early_surrender(index):
        if rises:
            return msg("surrender early at %(index)s or more", index=count)
        return msg("surrender early below %(index)s", index=count)
    return (_at_or_above(count) if rises else _below(count))[play]


def _at_or_above(count: str) -> dict[Action, Text]:
    return {
        # Translators: A card counter's rule: the play to make when the count is this high, say +3.
        Action.HIT: msg("hit at %(index)s or more", index=count),
        Action.STAND: msg("stand at %(index)s or more", index=count),
        Action.DOUBLE: msg("double at %(index)s or more", index=count),
        Action.SPLIT: msg("split at %(index)s or more", index=count),
        Action.SURRENDER: msg("surrender at %(index)s or more", index=count),
        Action.INSURE: msg("insure at %(index)s or more", index=count),
        # Translators: To play on is to turn down an early surrender.
        Action.DECLINE: msg("play on at %(index)s or more", index=count),
    }


def _below(count: str) -> dict[Action, Text]:
    return {
        # Translators: A card counter's rule: the play to make when the count is lower than this.
        Action.HIT: msg("hit below %(index)s", index=count),
        Action.STAND: msg("stand below %(index)s", index=count),
        Action.DOUBLE: msg("double below %(index)s", index=count),
        Action.SPLIT: msg("split below %(index)s", index=count),
        Action.SURRENDER: msg("surrender below %(index)s", index=count),
        Action.INSURE: msg("insure below %(index)s", index=count),
        # Translators: To play on is to turn down an early surrender.
        Action.DECLINE: msg("play on below %(index)s", index=count),
    }
