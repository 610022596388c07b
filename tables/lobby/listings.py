"""What the lobby says about each table."""

from collections.abc import Collection
from functools import cache, lru_cache
from typing import NamedTuple

from django.db.models import Count, QuerySet

from tables.engine.blackjack.rules import SPECS, Rules
from tables.engine.blackjack.side_pays import SidePays
from tables.engine.table.modes import mode_for
from tables.engine.table.state import TableKind
from tables.live.models.members import Member
from tables.live.models.state import Seat, SeatApart
from tables.live.models.table import IN_LOBBY, PRIVATE, Table
from tables.live.models.titled import title_from
from tables.odds.cache import AnalysisCache
from tables.room.models.settings import RoomSettings

TABLES_CACHED = 4000


class Listing(NamedTuple):
    """Everything on a table's card, which is drawn again only when this changes."""

    pk: int
    slug: str
    name: str
    rules: Rules
    pace: str
    house_edge_pct: float | None  # None until it has been worked out
    people: int
    bots: int
    has_bots: bool  # or will have, once its clock has seated them
    line: int  # how many are waiting for a seat
    can_copy: bool
    damaged: bool
    chips_apart: bool
    can_close: bool = False

    @property
    def free(self) -> int:
        """A bot makes way for a person, so its seat counts as free unless someone is in line."""
        return max(self.rules.seat_count - self.people - self.line, 0)

    @property
    def seats(self) -> list[str]:
        taken = ["person"] * self.people + ["bot"] * self.bots
        return taken + ["empty"] * (self.rules.seat_count - len(taken))


def lobby_listings(analyses: AnalysisCache) -> list[Listing]:
    public = Table.objects.filter(IN_LOBBY)
    return list(_listings(analyses, public, RoomSettings.current().private_tables).values())


def private_listings(analyses: AnalysisCache, players: Collection[int]) -> dict[int, list[Listing]]:
    """For each player, the private tables that they host, or have been to and may go back to."""
    private = Table.objects.filter(PRIVATE, is_open=True)
    hosts = set(private.filter(host__in=players).values_list("pk", "host"))
    members = Member.objects.filter(table__in=private, player__in=players, removed=False)
    pairs = sorted(hosts.union(members.values_list("table", "player")))
    theirs = private.filter(pk__in={table for table, _ in pairs})
    listings = _listings(analyses, theirs, can_copy=False)
    found: dict[int, list[Listing]] = {player: [] for player in players}
    for table, player in pairs:
        if listing := listings.get(table):  # unless it closed a moment ago
            found[player].append(listing._replace(can_close=(table, player) in hosts))
    return found


def _listings(
    analyses: AnalysisCache, tables: QuerySet[Table], can_copy: bool
) -> dict[int, Listing]:
    """It runs every second and for every visitor, so it builds no models and counts in SQL."""
    tables = tables.filter(is_open=True)
    seated = {
        (table, is_bot): count
        for model in (Seat, SeatApart)
        for table, is_bot, count in model.objects.seated()
        .filter(table__in=tables)
        .order_by()
        .values_list("table", "player__is_bot")
        .annotate(Count("pk"))
    }
    edge_of = cache(analyses.edge_if_ready)
    listings = {}
    columns = ("pk", "slug", "name", "default_name", "kind", "host", "pace", "bots")
    rows = tables.values_list(*columns, "live__waiting", "live__damaged", *SPECS)
    for pk, slug, name, default, kind, host, pace, bots_wanted, line, damaged, *values in rows:
        rules = _rules(*(SidePays(each) if type(each) is dict else each for each in values))
        listings[pk] = Listing(
            pk=pk,
            slug=slug,
            name=title_from(name, default),
            rules=rules,
            pace=pace,
            house_edge_pct=edge_of(rules),
            people=seated.get((pk, False), 0),
            bots=seated.get((pk, True), 0),
            has_bots=bots_wanted > 0 and rules.seat_count > 1,
            line=line,
            can_copy=can_copy,
            damaged=damaged,
            chips_apart=mode_for(TableKind(kind), host).chips_apart,
        )
    return listings


@lru_cache(maxsize=TABLES_CACHED)
def _rules(*values: object) -> Rules:
    return Rules.parse(dict(zip(SPECS, values, strict=True)))
