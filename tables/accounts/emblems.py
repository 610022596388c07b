"""The emblem that tells a player apart: a shape from static/art/emblems.svg, on a colour."""

from collections import Counter
from collections.abc import Collection
from itertools import product, starmap
from typing import NamedTuple

from django.db import connection

# Neighbours are unlike, since friends who arrive together are given them in this order.
SHAPES = (
    *("fox", "anchor", "moon", "owl", "bolt", "cherries", "whale", "star"),
    *("mushroom", "rabbit", "key", "flame", "butterfly", "gem", "cactus", "octopus"),
    *("rocket", "clover", "turtle", "sun", "ghost", "mountain", "bear", "fish"),
)
COLOURS = (
    *("red", "sky", "yellow", "violet", "green", "orange"),
    *("blue", "pink", "teal", "lime", "brown", "white"),
)


class Emblem(NamedTuple):
    shape: str
    colour: str


BOT = Emblem("bot", "grey")


def emblem_for(player: int, is_bot: bool, shape: str, colour: str) -> Emblem:
    """What they picked or, until then, one that follows from their id.

    Each lap of the shapes moves the colours on by one, so all pairs are used before any repeats.
    """
    if is_bot:
        return BOT
    lap, place = divmod(player - 1, len(SHAPES))
    return Emblem(shape or SHAPES[place], colour or COLOURS[(place + lap) % len(COLOURS)])


def least_like(others: Collection[Emblem], preferred: Emblem) -> Emblem:
    """The one that is easiest to tell from `others`, keeping what it can of `preferred`."""
    whole = Counter(others)
    shapes, colours = (
        Counter(each.shape for each in others),
        Counter(each.colour for each in others),
    )

    def likeness(emblem: Emblem) -> tuple[int, int, bool, bool]:
        shape, colour = emblem
        shared = shapes[shape] + colours[colour]
        return whole[emblem], shared, shape != preferred.shape, colour != preferred.colour

    return min(starmap(Emblem, product(SHAPES, COLOURS)), key=likeness)


def emblems_of(players: Collection[int]) -> dict[int, Emblem]:
    """By id. It is SQL because sockets read it as they join, and a whole room may join at once."""
    if not players:
        return {}
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT id, is_bot, emblem_shape, emblem_colour FROM accounts_player"
            f" WHERE id IN ({', '.join(['%s'] * len(players))}) ORDER BY id",
            list(players),
        )
        return {row[0]: emblem_for(*row) for row in cursor.fetchall()}
