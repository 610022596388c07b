"""How long a tournament will last, in words. The form cannot know how many will come."""

from tables.engine.table.state import Pace
from tables.engine.tournament import estimate
from tables.engine.tournament.state import MOST_ENTRANTS
from tables.tournaments.models import Tournament

FEW, MANY = 4, 25
# The fields that the estimate depends on.
FIELDS = ["rounds", "final_rounds", "final_seats", "minutes", "bots", "pace"]


def length_in_words(tournament: Tournament) -> str:
    bots = tournament.bots
    few, many = (_minutes(tournament, min(people + bots, MOST_ENTRANTS)) for people in (FEW, MANY))
    if few == many:
        return f"It will last about {many}."
    return f"About {many} for {MANY} people, or {few} for {FEW}."


def _minutes(tournament: Tournament, entrants: int) -> str:
    seconds = estimate.seconds(entrants, tournament.format, tournament.rules, Pace(tournament.pace))
    minutes = max(round(seconds / 60), 1)
    return "a minute" if minutes == 1 else f"{minutes} minutes"
