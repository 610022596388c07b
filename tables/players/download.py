"""All that the room keeps about a player, as one JSON document that is written in pieces."""

from collections.abc import Iterator
from datetime import datetime, tzinfo
from typing import Any

import msgspec
from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import QuerySet

from tables.accounts.models import Player
from tables.engine.formats import Unreadable
from tables.engine.table.stored import RECORDS
from tables.history.models import RoundSeat
from tables.live.models.actions import actions_on
from tables.live.models.members import ids_of
from tables.players.batches import batches
from tables.players.holdings import ACTION, HOLDINGS
from tables.room.models.settings import RoomSettings
from tables.tournaments import boards
from tables.tournaments.models import Entrant

ABOUT = (
    "Amounts are hundredths of a chip. A time that is a number is milliseconds since 1970."
    " Your password is kept only as a hash, which is left out, as are your browsers' keys."
)

Row = dict[str, Any]
_encode = DjangoJSONEncoder(ensure_ascii=False).encode


def document_of(player: int) -> Iterator[str]:
    """It covers the guests that they were before. Each piece makes its own queries."""
    players, zone = ids_of(player), RoomSettings.current().zone
    yield f'{{"about": {_encode(ABOUT)}'
    for holding in HOLDINGS:
        if holding.section:
            yield from _section(holding.section, holding.rows_of(players), holding.shown, zone)
    about_them = actions_on(Player(pk=player))
    for guest in players[1:]:
        about_them |= actions_on(Player(pk=guest))
    yield from _section("actions_about_you", about_them, ACTION, zone)
    yield "\n}\n"


def _section(
    name: str, rows: QuerySet[Any], columns: tuple[str, ...], zone: tzinfo
) -> Iterator[str]:
    yield f',\n"{name}": ['
    expand = {RoundSeat: _own_part_in_round, Entrant: _own_standing}.get(rows.model, dict)
    separator = "\n"
    for keys in batches(rows):
        batch = rows.filter(pk__in=keys).order_by("pk").values(*columns)
        if lines := [_encode(_in_zone(expand(row), zone)) for row in batch]:
            yield separator + ",\n".join(lines)
            separator = ",\n"
    yield "]"


def _in_zone(row: Row, zone: tzinfo) -> Row:
    return {
        name: value.astimezone(zone) if isinstance(value, datetime) else value
        for name, value in row.items()
    }


def _own_part_in_round(row: Row) -> Row:
    """Other people's names and play are not theirs to take."""
    try:
        record = RECORDS.decode(row["round__record_json"])
    except Unreadable:
        return {"table_id": row["round__table"], "damaged": True}
    about = {
        "table_id": row["round__table"],
        "round": record.result.round,
        "ended_at": record.ended_at,
        "dealer": record.result.dealer,
        "void": record.result.void,
    }
    if row["behind"]:
        backed = next(each for each in record.behind if each.player == row["player"])
        return {**about, "behind": True, **msgspec.to_builtins(backed), "net": backed.net}
    seat = next(each for each in record.result.seats if each.seat == row["number"])
    return {
        **about,
        **msgspec.to_builtins(seat, enc_hook=str),
        "decisions": msgspec.to_builtins([d for d in record.decisions if d.seat == seat.seat]),
    }


def _own_standing(row: Row) -> Row:
    board = boards.board(row["tournament"])
    standing = next((each for each in board.standings if each.player == row["player"]), None)
    return {"tournament": board.name, "standing": msgspec.to_builtins(standing)}
