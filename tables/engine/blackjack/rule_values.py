"""The values of the rules that are a choice."""

from enum import StrEnum


class DealerRule(StrEnum):
    S17 = "S17"
    H17 = "H17"


class BlackjackPays(StrEnum):
    THREE_TO_TWO = "3:2"
    SIX_TO_FIVE = "6:5"
    SEVEN_TO_FIVE = "7:5"
    ONE_TO_ONE = "1:1"
    TWO_TO_ONE = "2:1"

    @property
    def odds(self) -> tuple[int, int]:
        won, staked = self.split(":")
        return int(won), int(staked)


class DoubleOn(StrEnum):
    ANY = "any"
    NINE_TO_ELEVEN = "9-11"
    TEN_OR_ELEVEN = "10-11"

    def allows(self, best_total: int) -> bool:
        if self is DoubleOn.ANY:
            return True
        return (9 if self is DoubleOn.NINE_TO_ELEVEN else 10) <= best_total <= 11


class Surrender(StrEnum):
    NONE = "none"
    LATE = "late"
    EARLY = "early"
    EARLY_NO_ACE = "early_no_ace"

    @property
    def is_early(self) -> bool:
        """Whether it loses only half even to a dealer's natural."""
        return self is Surrender.EARLY or self is Surrender.EARLY_NO_ACE

    def allows(self, upcard_points: int) -> bool:
        """An ace has 1 point."""
        if self is Surrender.EARLY_NO_ACE:
            return upcard_points != 1
        return self is not Surrender.NONE


class HoleCard(StrEnum):
    PEEK = "peek"
    NONE = "none"


class NaturalTakes(StrEnum):
    ALL = "all"
    ORIGINAL = "original"
