"""What is happening at a table now."""

from typing import TypeVar

from django.conf import settings
from django.db import models
from django.utils import timezone

from tables.engine.events import Event
from tables.engine.formats import Unreadable
from tables.engine.table.modes import mode_of
from tables.engine.table.state import Options
from tables.engine.table.stored import EVENTS, STATES
from tables.engine.table.view import View, view

_Row = TypeVar("_Row", bound=models.Model)


class LiveState(models.Model):
    """The engine's state. It holds the live shoe and the hole card: show only `view()`."""

    table = models.OneToOneField("Table", models.CASCADE, primary_key=True, related_name="live")
    revision = models.BigIntegerField(default=0)  # counts every write, even if no version changes
    version = models.BigIntegerField(default=0)  # the state's, for finding missed frames
    due_at = models.BigIntegerField(null=True, db_index=True)  # when the clock is next needed
    written_at = models.BigIntegerField(default=0)
    reconfigure = models.BooleanField(default=False)  # the table's settings were saved since
    damaged = models.BooleanField(default=False)
    waiting = models.PositiveSmallIntegerField(default=0)  # the line's length, for the lobby
    state = models.TextField()  # empty until the writer first opens the table

    def __str__(self) -> str:
        return f"Table {self.table_id} at version {self.version}"

    @classmethod
    def ask_to_reconfigure(cls, table_id: int) -> None:
        cls.objects.update_or_create(table_id=table_id, defaults={"reconfigure": True, "due_at": 0})

    def view(self) -> View | None:
        """What anyone may see, or None if the table is brand new or damaged."""
        try:
            return view(STATES.decode(self.state))
        except Unreadable:
            return None


class SeatRows(models.QuerySet[_Row]):
    def seated(self) -> "SeatRows[_Row]":
        """Without the backers."""
        return self.filter(number__isnull=False)


class Seat(models.Model):
    """Who has their own chips at which table. It keeps a player to one such table in the room.

    Extra spots have no rows.
    """

    player = models.OneToOneField(settings.AUTH_USER_MODEL, models.PROTECT, related_name="seat")
    table = models.ForeignKey("Table", models.PROTECT, related_name="seats")
    number = models.PositiveSmallIntegerField(null=True)  # their own seat; a backer has none
    since = models.DateTimeField(auto_now_add=True)

    objects = SeatRows.as_manager()

    class Meta:
        ordering = ["table_id", "number"]

    def __str__(self) -> str:
        return f"Seat {self.number} at {self.table}" if self.number else f"Backer at {self.table}"


class SeatApart(models.Model):
    """A seat at a table whose chips are apart from balances. A player may hold several."""

    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, db_index=False, related_name="seats_apart"
    )
    table = models.ForeignKey("Table", models.PROTECT, related_name="seats_apart")
    number = models.PositiveSmallIntegerField(null=True)  # their own seat; a backer has none
    since = models.DateTimeField(default=timezone.now)

    objects = SeatRows.as_manager()

    class Meta:
        ordering = ["table_id", "number"]
        constraints = [models.UniqueConstraint(fields=["player", "table"], name="one_seat_apart")]

    def __str__(self) -> str:
        return f"Seat {self.number} at {self.table}" if self.number else f"Backer at {self.table}"


def seat_model(options: Options) -> type[Seat | SeatApart]:
    return SeatApart if mode_of(options).chips_apart else Seat


def tables_seating(player: int) -> list[int]:
    """Every table, of any kind, where they have a seat or are a backer."""
    return [
        table_id
        for model in (Seat, SeatApart)
        for table_id in model.objects.filter(player=player).values_list("table", flat=True)
    ]


class LogEntry(models.Model):
    """The events of one version of a table, and the receipt for the command that made it."""

    table = models.ForeignKey("Table", models.CASCADE, db_index=False, related_name="+")
    version = models.BigIntegerField()
    at = models.BigIntegerField()
    receipt = models.CharField(max_length=100, null=True)  # noqa: DJ001
    format = models.PositiveSmallIntegerField()
    events = models.TextField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["table", "version"], name="one_entry_per_version"),
            models.UniqueConstraint(fields=["receipt"], name="a_command_acts_once"),
        ]

    def __str__(self) -> str:
        return f"Table {self.table_id}, version {self.version}"

    def decoded_events(self) -> list[Event]:
        return EVENTS.decode(self.events, self.format)
