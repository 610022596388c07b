"""A bet ramp: how many units to bet at each count."""

import re
from typing import NamedTuple

from msgspec import Struct

from tables.engine.text import Text, msg
from tables.engine.typed_numbers import InvalidNumber, in_ascii, read_number

MOST_COUNT = 99
UNITS = (0.01, 1000)

# Such as "2:4", "+2 = 4 units" or "TC 4+: 8x".
_STEP = re.compile(
    r"(?:[tr]c ?)?([+-]?\d{1,9})\+? ?(?::|=>?|->|→) ?(\d*\.?\d+)(?: ?(?:x|×|units?|u))?(?:[,; ]+|$)"
)


class InvalidRamp(ValueError):
    def __init__(self, text: Text) -> None:
        super().__init__(text)
        self.text = text


class RampStep(NamedTuple):
    at: int  # a true count or, in an unbalanced system, a running count
    units: float


class Ramp(Struct, frozen=True):
    """One unit below the first step, and each step's units from its count up to the next step."""

    steps: tuple[RampStep, ...] = ()  # the lowest count first

    @classmethod
    def parse(cls, typed: str) -> "Ramp":
        """From steps such as "2:2, 3:4, 4:8", in any order. Raises `InvalidRamp`."""
        text = in_ascii(typed).replace("–", "-").replace("、", ",").strip("\"'{}[](),; ")
        steps: dict[int, float] = {}
        place = 0
        while place < len(text) and text != "flat":
            step = _STEP.match(text, place)
            if not step or abs(count := int(step[1])) > MOST_COUNT:
                raise InvalidRamp(
                    msg(
                        "Write each step as a whole count, a colon and the units to bet, as in"
                        " 2:2,3:4,4:8. This is not a step: %(typed)s",
                        typed=text[place:][:40],
                    )
                )
            if count in steps:
                raise InvalidRamp(msg("The count %(at)s has two bets.", at=count))
            steps[count], place = _read_units(step[2]), step.end()
        return cls(tuple(RampStep(*step) for step in sorted(steps.items())))

    def units_at(self, count: float) -> float:
        return next((units for at, units in reversed(self.steps) if count >= at), 1)

    def __str__(self) -> str:
        """As `parse` reads it."""
        return ",".join(f"{at}:{units:.10g}" for at, units in self.steps) or "flat"


def _read_units(digits: str) -> float:
    """A comma parts the steps, so a fraction has a point in every language."""
    try:
        return round(float(read_number(digits, within=UNITS)), 4)
    except InvalidNumber as error:
        raise InvalidRamp(error.text) from None
