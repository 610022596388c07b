"""Every kind of row that belongs to a player: what a download shows, and what erasing does to it.

A test fails if a model points at a player and is not listed here.
"""

from typing import Any, NamedTuple

from django.contrib.admin.models import LogEntry as HistoryEntry
from django.db.models import Model, QuerySet

from tables import models as m
from tables.accounts.models import CarryLink, Erasure, Player


class Holding(NamedTuple):
    model: type[Model]
    link: str  # the lookup from a row to its player
    # A row that stays must hold none of the player's words, or `scrubbing.py` must remove them.
    stays: bool
    section: str = ""  # of the download. Keys and the room's own bookkeeping have none
    shown: tuple[str, ...] = ()  # if empty, every column

    def rows_of(self, players: list[int]) -> QuerySet[Any]:
        return self.model._base_manager.filter(**{f"{self.link}__in": players})


_PLAYER = ("id", "name", "username", "email", "is_guest", "is_staff", "is_superuser", "is_active")
_EMBLEM = ("emblem_shape", "emblem_colour")
_TABLE = ("id", "name", "kind", "is_open", "created_at")
_TOURNAMENT = ("id", "name", "status", "created_at")
_CLUB_MEMBER = ("id", "player", "club", "club__name", "status", "is_organiser", "coming_to")
_TABLE_EDIT = ("id", "name", "history_date", "history_change_reason")
ACTION = ("action_time", "object_repr", "change_message")

HOLDINGS = (
    Holding(Player, "pk", True, "players", (*_PLAYER, *_EMBLEM, "date_joined", "last_login")),
    Holding(m.PlayedName, "player", False, "names_played_under"),
    Holding(m.Balance, "player", True, "balances", ("player", "amount")),
    Holding(m.LedgerEntry, "player", True, "ledger"),
    Holding(
        m.RoundSeat,
        "player",
        True,
        "rounds",
        ("player", "number", "behind", "round__table", "round__record_json"),
    ),
    Holding(m.ChatMessage, "player", False, "chat"),
    Holding(m.Notice, "player", False, "notices"),
    Holding(m.Seat, "player", True, "seats"),  # the writer frees these two
    Holding(m.SeatApart, "player", True, "seats_with_a_tables_own_chips"),
    Holding(m.Member, "player", False, "private_tables_visited"),
    Holding(m.Table, "host", True, "tables_hosted", _TABLE),
    Holding(m.Table.history.model, "history_user", True, "table_changes", _TABLE_EDIT),
    Holding(m.Tournament, "host", True, "tournaments_hosted", _TOURNAMENT),
    Holding(m.Tournament, "named_by", True, "tournaments_named", _TOURNAMENT),
    Holding(m.Entrant, "player", True, "tournaments_entered", ("player", "tournament", "place")),
    Holding(m.Club, "named_by", True, "clubs_named", ("id", "name", "created_at")),
    Holding(m.ClubMember, "player", True, "clubs_joined", _CLUB_MEMBER),
    Holding(m.NightResult, "member__player", True, "club_nights"),
    Holding(m.SeasonStanding, "member__player", True, "club_seasons"),
    Holding(HistoryEntry, "user", True, "actions_by_you", ACTION),
    Holding(m.Career, "player", False, "record"),
    Holding(m.Milestone, "player", False, "chips_over_time"),
    Holding(m.Standing, "player", False, "leaderboard"),
    Holding(m.Habit, "player", False, "habits"),
    Holding(m.RoundMistake, "player", False, "mistakes"),
    Holding(m.DrillProgress, "player", False, "drills"),
    Holding(m.BestCountDown, "player", False, "best_count_downs"),
    Holding(m.CountingChoice, "table__host", False, "counting_systems"),
    Holding(m.CountCheck, "table__host", False, "count_checks"),
    Holding(m.UsedPass, "player", True),
    Holding(m.Table.history.model, "host", True),
    Holding(m.RoomSettings, "owner", True),
    Holding(m.FormerGuest, "guest", False),
    Holding(m.FormerGuest, "player", False),
    Holding(CarryLink, "player", False),
    Holding(CarryLink, "admin", False),
    Holding(Player.groups.through, "player", False),
    Holding(Player.user_permissions.through, "player", False),
    Holding(Erasure, "player", True),  # until the erasure is done
)
