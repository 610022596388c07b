"""Settings for the whole room."""

from typing import Any

from django.conf import settings
from django.db import models, transaction

from tables.engine.chips import CHIP, STARTING_CHIPS
from tables.live.models.state import LiveState

MOST_STARTING_CHIPS = 10_000_000


class Hosts(models.TextChoices):
    ANYONE = "anyone", "Anyone"
    REGISTERED = "registered", "Players with an account"
    ADMINS = "admins", "Admins and moderators"


class RoomSettings(models.Model):
    """There is at most one row. Until an admin saves it, the defaults hold."""

    name = models.CharField(
        max_length=30,
        default="Soft 17",
        help_text="At the head of every page, and in link previews.",
    )
    welcome = models.CharField(
        max_length=200, blank=True, help_text="One line, shown in the lobby."
    )
    starting_chips = models.PositiveIntegerField(
        default=STARTING_CHIPS // CHIP, help_text="What a new player gets, and a refill tops up to."
    )
    passcode = models.CharField(
        max_length=64,
        blank=True,
        help_text="If there is one, visitors need it or an invitation. Changing it ends old"
        " invitations, and throws out nobody who is already inside.",
    )
    private_tables = models.BooleanField(
        default=True, help_text="Let players make unlisted copies of lobby tables for friends."
    )
    private_tables_per_player = models.PositiveSmallIntegerField(
        default=3, help_text="How many a player may have open at once."
    )
    hosts_choose_rules = models.BooleanField(
        default=True,
        help_text="Let a private table's host set its name, seats and pace and, where it has chips"
        " of its own, its rules, limits and starting stack.",
    )
    tournament_hosts = models.CharField(
        "who may host tournaments", max_length=10, choices=Hosts, default=Hosts.ANYONE.value
    )
    tournaments_per_player = models.PositiveSmallIntegerField(
        default=3, help_text="How many unfinished ones a player may host at once."
    )
    # The first admin. It is noted when they first appoint someone; see `roles.owner_id`.
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, editable=False, related_name="+"
    )

    class Meta:
        verbose_name = verbose_name_plural = "room settings"

    def __str__(self) -> str:
        return "Room settings"

    def save(self, *args: Any, **kwargs: Any) -> None:
        with transaction.atomic():
            before = RoomSettings.current().starting_amount
            super().save(*args, **kwargs)
            if self.starting_amount != before:  # each table picks it up with its next command
                LiveState.objects.update(reconfigure=True)

    @property
    def starting_amount(self) -> int:
        """In hundredths of a chip."""
        return self.starting_chips * CHIP

    @classmethod
    def current(cls) -> "RoomSettings":
        return cls.objects.first() or cls(pk=1)
