"""How long a tournament will last, in words. The form cannot know how many will come."""

from tables.engine.table.state import Pace
from tables.engine.text import Text, nmsg
from tables.engine.tournament import estimate, named_formats
from tables.engine.tournament.state import MOST_ENTRANTS
from tables.tournaments.models import Tournament

FEW, MANY = 4, 25
# The fields that the estimate depends on.
FIELDS = [*named_formats.FIELDS, "chips", "minutes", "bots", "pace"]


def length_in_words(tournament: Tournament) -> Text:
    bots = tournament.bots
    few, many = (_minutes(tournament, min(people + bots, MOST_ENTRANTS)) for people in (FEW, MANY))
    if few == many:
        return nmsg(
            "It will last about %(count)s minute.", "It will last about %(count)s minutes.", many
        )
    # Translators: A tournament's length. `many` is 25, `minutes` is like "6 minutes", `few` is 4.
    return nmsg(
        "About %(count)s minute for %(many)s people, or %(minutes)s for %(few)s.",
        "About %(count)s minutes for %(many)s people, or %(minutes)s for %(few)s.",
        many,
        many=MANY,
        minutes=nmsg("%(count)s minute", "%(count)s minutes", few),
        few=FEW,
    )


def _minutes(tournament: Tournament, entrants: int) -> int:
    seconds = estimate.seconds(entrants, tournament.format, tournament.rules, Pace(tournament.pace))
    return max(round(seconds / 60), 1)
