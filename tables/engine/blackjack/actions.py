"""What a player can decide, and who may have decided it."""

from enum import StrEnum


class Action(StrEnum):
    HIT = "hit"
    STAND = "stand"
    DOUBLE = "double"
    SPLIT = "split"
    SURRENDER = "surrender"
    INSURE = "insure"
    DECLINE = "decline"


class DecidedBy(StrEnum):
    PLAYER = "player"
    CLOCK = "clock"
    LEAVING = "leaving"
