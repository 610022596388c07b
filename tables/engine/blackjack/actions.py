"""What a player can decide, and who may have decided it."""

from enum import StrEnum

from tables.engine.text import msg


class Action(StrEnum):
    HIT = "hit"
    STAND = "stand"
    DOUBLE = "double"
    SPLIT = "split"
    SURRENDER = "surrender"
    INSURE = "insure"
    DECLINE = "decline"


# Declining is named for what it turns down: see `action_words` in words.py.
ACTION_NAMES = {
    # Translators: the blackjack action, to take another card. It must fit a small button.
    Action.HIT: msg("Hit"),
    # Translators: the blackjack action, to take no more cards. It must fit a small button.
    Action.STAND: msg("Stand"),
    # Translators: the blackjack action, to double the bet for one card. It must fit a small button.
    Action.DOUBLE: msg("Double"),
    # Translators: the blackjack action, to play a pair as two hands. It must fit a small button.
    Action.SPLIT: msg("Split"),
    # Translators: the blackjack action, to give up for half the bet. It must fit a small button.
    Action.SURRENDER: msg("Surrender"),
    # Translators: the blackjack action, to take insurance. It must fit a small button.
    Action.INSURE: msg("Insure"),
}


class DecidedBy(StrEnum):
    PLAYER = "player"
    CLOCK = "clock"
    LEAVING = "leaving"
