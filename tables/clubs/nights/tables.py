"""A night of open tables: opening them, and finding each person a seat.

Opening and closing tables lock the night's row first, and then any table or the club.
"""

from collections import Counter
from collections.abc import Callable, Collection, Mapping
from datetime import timedelta
from math import ceil

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from tables.accounts.models import Player
from tables.clubs.locking import changing
from tables.clubs.models import Club, Night, NightKind
from tables.clubs.nights import starting
from tables.engine.blackjack.rules import SPECS
from tables.engine.default_names import tournament_table
from tables.engine.refusal import ErrorCode, Refusal
from tables.engine.table.state import TableKind
from tables.engine.text import msg
from tables.live.models.state import SeatApart
from tables.live.models.table import Table, new_slug, starting_stack_for
from tables.live.models.titled import name_columns
from tables.room.models.settings import RoomSettings
from tables.rules_form.house_game import among_friends, house_game

MOST_TABLES = 30  # at seven seats each, they hold the largest club
GATHERING = timedelta(minutes=1)  # for those who were on the club's page to reach their tables
SETTINGS = ["starting_stack", "pace", "clocks", "bots", "chat", "coach", *SPECS]

# It chooses a table for a player: see `Arrivals.send`.
Send = Callable[[int, Mapping[int, int], Collection[int], Collection[int]], int | None]


def of_night(night: Night) -> QuerySet[Table]:
    return Table.objects.filter(in_night__night=night)


def last_game(club: Club) -> Table:
    """An unsaved table like the last night's or, without one, like a new friends' table."""
    room = RoomSettings.current()
    last = Table.objects.filter(in_night__night__club=club).last()
    if last and room.hosts_choose_rules:
        return _copy(last)
    game = _copy(house_game(room.starting_chips))
    game.rules = among_friends(game.rules)
    game.starting_stack, game.bots = starting_stack_for(game.rules), 0
    return game


def people_at(tables: Collection[int]) -> dict[int, int]:
    """The table of each person who is seated."""
    people = SeatApart.objects.seated().filter(table__in=tables, player__is_bot=False)
    return dict(people.order_by("pk").values_list("player", "table"))


def start(club: Club, game: Table, organiser: Player, on_page: Collection[int] = ()) -> Night:
    """With tables enough for the members who are on the club's page. Raises `Refusal`."""
    if not RoomSettings.current().private_tables:
        raise Refusal(ErrorCode.NOT_ALLOWED, msg("Private tables are turned off in this room."))
    with changing(club.pk) as club:
        night = starting.begin(club, NightKind.TABLES)
        party = (
            club.present_members.filter(player__in=on_page).exclude(player=organiser).count() + 1
        )
        for index in range(min(ceil(party / game.rules.seat_count), MOST_TABLES)):
            _open(night, game, number=index + 1, by=organiser)
    return night


@transaction.atomic
def seat_for(night: Night, player: int, send: Send) -> Table | None:
    """Where they are seated, or else the table in use that has most room, or else any other.

    None if the night is ending, or has no room for another table.
    """
    Night.objects.select_for_update(no_key=True).get(pk=night.pk)
    tables = of_night(night).filter(is_open=True).in_bulk()
    seated = people_at(tables)
    if player in seated:
        return tables[seated[player]]
    taken = Counter(seated.values())
    working = of_night(night).filter(pk__in=tables, live__damaged=False)
    free = {
        pk: seats - taken[pk] - waiting
        for pk, seats, waiting in working.values_list("pk", "seat_count", "live__waiting")
    }
    is_gathering = timezone.now() < night.started_at + GATHERING
    in_use = [pk for pk in free if taken[pk] or is_gathering]
    if chosen := send(player, free, seated, in_use):
        return tables[chosen]
    if not tables or (count := night.tables.count()) >= MOST_TABLES:
        return None
    table = _open(night, tables[min(tables)], number=count + 1)
    send(player, {table.pk: table.rules.seat_count}, seated, ())
    return table


def _open(night: Night, like: Table, number: int, by: Player | None = None) -> Table:
    name = tournament_table(starting.name_of(night), number, is_final=False)
    table = _copy(like, **name_columns(name), slug=new_slug(), kind=TableKind.NIGHT.value)
    table.change(by=by, why="Opened for a club’s night")
    night.tables.create(table=table)
    return table


def _copy(table: Table, **fields: object) -> Table:
    return Table(**{name: getattr(table, name) for name in SETTINGS}, **fields)
