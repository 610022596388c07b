"""The part of the lobby that is one player's own: chips, seat, tables, clubs and so on."""

from collections.abc import Collection
from typing import NamedTuple

from tables.chips.bankroll import bankroll_in
from tables.chips.models import Balance
from tables.clubs.links import ClubLink, clubs_by_player
from tables.live.models.members import Notice
from tables.live.models.state import SeatApart
from tables.lobby.listings import Listing, private_listings
from tables.lobby.tournament_links import TournamentLink, links_by_player
from tables.odds.cache import AnalysisCache


class LobbyNotice(NamedTuple):
    pk: int
    at: int
    text: str
    table_name: str
    table_slug: str | None  # None if the player cannot go back there


class OwnSeat(NamedTuple):
    url: str
    table_name: str


class OwnLobby(NamedTuple):
    tables: list[Listing]
    notices: list[LobbyNotice]
    tournaments: tuple[TournamentLink, ...]
    clubs: tuple[ClubLink, ...]
    chips: int | None = None  # None while a damaged table holds them
    seat: OwnSeat | None = None


def own_lobbies(analyses: AnalysisCache, players: Collection[int]) -> dict[int, OwnLobby]:
    """It makes the same few queries however many players there are."""
    tournaments, clubs = links_by_player(players), clubs_by_player(players)
    lobbies = {
        player: OwnLobby(tables, [], tournaments[player], clubs[player])
        for player, tables in private_listings(analyses, players).items()
    }
    balances = Balance.objects.filter(player__in=players)
    for balance in balances.select_related("player__seat__table__live"):
        bankroll = bankroll_in(balance, getattr(balance.player, "seat", None))
        at = None if bankroll.behind else bankroll.table
        lobbies[balance.player_id] = lobbies[balance.player_id]._replace(
            chips=bankroll.total if bankroll.known else None,
            seat=OwnSeat(at.get_absolute_url(), at.title) if at else None,
        )
    for seat in SeatApart.objects.seated().filter(player__in=players).select_related("table"):
        if seat.table.mode.keeps_stacks and lobbies[seat.player_id].seat is None:
            among_friends = OwnSeat(seat.table.get_absolute_url(), seat.table.title)
            lobbies[seat.player_id] = lobbies[seat.player_id]._replace(seat=among_friends)
    # A tournament's notices are about the round in hand, and mean nothing away from its table.
    for notice in Notice.objects.filter(player__in=players).select_related("table"):
        own, table = lobbies[notice.player_id], notice.table
        if table.mode.assigned:
            continue
        is_theirs = any(listing.slug == table.slug for listing in own.tables)
        slug = table.slug if is_theirs or (table.is_open and table.mode.listed) else None
        own.notices.append(LobbyNotice(notice.pk, notice.at, notice.text, table.title, slug))
    return lobbies
