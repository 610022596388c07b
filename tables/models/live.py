"""What is happening at a table now."""

from django.conf import settings
from django.db import models

from tables.engine.events import Event
from tables.engine.formats import Unreadable
from tables.engine.table.stored import EVENTS, STATES
from tables.engine.table.view import View, view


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


class Seat(models.Model):
    """Who sits where. It is what keeps a player to one seat in the whole room."""

    player = models.OneToOneField(settings.AUTH_USER_MODEL, models.PROTECT, related_name="seat")
    table = models.ForeignKey("Table", models.PROTECT, related_name="seats")
    number = models.PositiveSmallIntegerField()
    since = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["table_id", "number"]

    def __str__(self) -> str:
        return f"Seat {self.number} at {self.table}"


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
