"""Choosing a table for someone who just wants to play."""

from contextlib import suppress

from tables.chips.means import most_to_bet
from tables.engine.refusal import Refusal
from tables.live.models.state import Seat
from tables.live.models.table import new_slug
from tables.lobby.arrivals import Arrivals
from tables.lobby.listings import Listing, lobby_listings, private_listings
from tables.lobby.private_tables import make_copy
from tables.odds.cache import AnalysisCache
from tables.rules_form.house_game import house_game

BOTS = 2  # at a table that is made for one player


def find_table(player: int, analyses: AnalysisCache, arrivals: Arrivals) -> str | None:
    """Its slug. None only if no table can be played at, and none can be made.

    It tries the player's present seat, the busiest lobby table, the cheapest with bots, a private
    table with bots, an empty table, and then the shortest line.
    """
    if seat := Seat.objects.seated().filter(player=player).select_related("table").first():
        return seat.table.slug
    chips = most_to_bet(player)
    public = _playable(lobby_listings(analyses), chips)
    seated = set(
        Seat.objects.seated().filter(player__in=arrivals.players()).values_list("player", flat=True)
    )

    def with_a_seat(tables: list[Listing]) -> str | None:
        free = {table.pk: table.free for table in tables}
        chosen = arrivals.send(player, free, seated)
        return next((table.slug for table in tables if table.pk == chosen), None)

    if slug := with_a_seat([table for table in public if table.people or table.has_bots]):
        return slug
    private = _playable(private_listings(analyses, [player])[player], chips)
    hosted = [table for table in private if table.can_close and not table.chips_apart]
    if slug := with_a_seat([table for table in hosted if table.has_bots]):
        return slug
    with suppress(Refusal):  # private tables are off, or this player has enough of them
        return make_copy(house_game(chips), player, new_slug(), bots=BOTS).slug
    if slug := with_a_seat(public + hosted):
        return slug
    return min(public, key=lambda table: table.line).slug if public else None


def _playable(tables: list[Listing], chips: int) -> list[Listing]:
    """The busiest first, and then the cheapest."""
    affordable = (table for table in tables if table.rules.min_bet <= chips and not table.damaged)
    return sorted(affordable, key=lambda table: (-table.people, table.rules.min_bet))
