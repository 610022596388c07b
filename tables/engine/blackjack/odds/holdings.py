"""Every set of cards that a player can hold without busting, in one fixed order.

The odds ignore suits and the order of the cards, so a holding is how many cards it has of each
number of points. Anything listed by points starts with the ace and ends with the tens.
"""

from functools import cache

ALL_POINTS = range(1, 11)
ACE, TEN = 1, 10
_NAMES = ("ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")

# A holding is packed into one integer, five bits per count, so that a draw is an addition.
COUNT_BITS = 5
ONE_CARD = {points: 1 << COUNT_BITS * (points - 1) for points in ALL_POINTS}


def points_name(points: int) -> str:
    return "A" if points == ACE else str(points)


def counted(count: int, points: int) -> str:
    """Such as "1 ace" or "5 sixes"."""
    name = _NAMES[points - 1]
    return f"{count} {name}" + ("" if count == 1 else "es" if name == "six" else "s")


def fresh_shoe(decks: int) -> list[int]:
    """How many cards a full shoe has of each number of points."""
    return [decks * (16 if points == TEN else 4) for points in ALL_POINTS]


@cache
def holding_rows() -> dict[int, int]:
    """Each packed holding of two cards or more, with its row in the tables. Fewest cards first."""
    rows: dict[int, int] = {}
    hard_totals = {ONE_CARD[points]: points for points in ALL_POINTS}
    while hard_totals:
        hard_totals = {
            holding + ONE_CARD[points]: total + points
            for holding, total in hard_totals.items()
            for points in ALL_POINTS[: 21 - total]
        }
        for holding in sorted(hard_totals):
            rows[holding] = len(rows)
    return rows


def pair_row(points: int) -> int:
    return holding_rows()[2 * ONE_CARD[points]]
