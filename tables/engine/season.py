"""A club's points and places, worked out from where people finished on each night."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

FEWEST_PEOPLE = 3  # on a night that counts
POINT = 2  # points are counted in halves

Places = Mapping[int, int]  # by person. Lower is better, equals are tied, and there may be gaps


class SeasonRow(NamedTuple):
    person: int
    place: int
    half_points: int
    nights: int
    wins: int
    moved: int | None  # places gained on the latest night; None if it was their first


def without_gaps(places: Places) -> dict[int, int]:
    """Each place becomes one more than the number of people ahead: 1, 2, 2, 4."""
    ordered = sorted(places.values())
    return {person: bisect_left(ordered, place) + 1 for person, place in places.items()}


def half_points(night: Places) -> dict[int, int]:
    """A point for playing, one for each person beaten, and half for each tie."""
    if len(night) < FEWEST_PEOPLE:
        return {}
    ordered, earned = sorted(night.values()), {}
    for person, place in night.items():
        ahead, not_behind = bisect_left(ordered, place), bisect_right(ordered, place)
        beaten, tied_with = len(ordered) - not_behind, not_behind - ahead - 1
        earned[person] = POINT + POINT * beaten + tied_with
    return earned


def standings(nights: Sequence[Places], listed: Collection[int]) -> list[SeasonRow]:
    """The table of the `listed` people, best first. `nights` are in the order of play.

    Someone who is not listed still counts as an opponent, so nobody's points depend on the list.
    """
    points, played, wins = Counter[int](), Counter[int](), Counter[int]()

    def places() -> dict[int, int]:
        totals = {each: (points[each], wins[each]) for each in played if each in listed}
        order = {total: at for at, total in enumerate(sorted(totals.values(), reverse=True))}
        return without_gaps({each: order[total] for each, total in totals.items()})

    counted = [night for night in nights if len(night) >= FEWEST_PEOPLE]
    before: dict[int, int] = {}
    for number, night in enumerate(counted, start=1):
        if number == len(counted):
            before = places()
        best = min(night.values())
        points.update(half_points(night))
        played.update(night.keys())
        wins.update(person for person, place in night.items() if place == best)
    table = []
    for person, place in places().items():
        moved = before[person] - place if person in before else None
        table.append(SeasonRow(person, place, points[person], played[person], wins[person], moved))
    return sorted(table, key=lambda each: (each.place, each.person))
