"""The part of the lobby that is one player's own: their private tables and their notices."""

from collections.abc import Collection
from typing import NamedTuple

from tables.engine.table.state import TableKind
from tables.live.models.members import Notice
from tables.lobby.listings import Listing, private_listings
from tables.odds.cache import AnalysisCache


class LobbyNotice(NamedTuple):
    pk: int
    at: int
    text: str
    table_name: str
    table_slug: str | None  # None if the player cannot go back there


class OwnLobby(NamedTuple):
    tables: list[Listing]
    notices: list[LobbyNotice]


def own_lobbies(analyses: AnalysisCache, players: Collection[int]) -> dict[int, OwnLobby]:
    """It makes the same few queries however many players there are."""
    lobbies = {
        player: OwnLobby(tables, [])
        for player, tables in private_listings(analyses, players).items()
    }
    # A tournament's notices are about the round in hand, and mean nothing away from its table.
    notices = Notice.objects.filter(player__in=players).exclude(table__kind=TableKind.TOURNAMENT)
    for notice in notices.select_related("table"):
        own, table = lobbies[notice.player_id], notice.table
        is_theirs = any(listing.slug == table.slug for listing in own.tables)
        slug = table.slug if is_theirs or (table.is_open and table.mode.listed) else None
        own.notices.append(LobbyNotice(notice.pk, notice.at, notice.text, table.name, slug))
    return lobbies
