"""Settings for the whole room."""

from datetime import UTC, date, datetime, time, timedelta, tzinfo
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from django.conf import settings
from django.db import models, transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tables.engine.chips import CHIP, STARTING_CHIPS
from tables.live.models.state import LiveState

MOST_STARTING_CHIPS = 10_000_000


class Hosts(models.TextChoices):
    ANYONE = "anyone", _("Anyone")
    REGISTERED = "registered", _("Players with an account")
    ADMINS = "admins", _("Admins and moderators")


class Week(NamedTuple):
    """One of the leaderboard's."""

    monday: date
    began_at: datetime


class RoomSettings(models.Model):
    """There is at most one row. Until an admin saves it, the defaults hold."""

    name = models.CharField(
        max_length=30,
        default="Soft 17",
        help_text=_("At the head of every page, and in link previews."),
    )
    welcome = models.CharField(
        max_length=200, blank=True, help_text=_("One line, shown in the lobby.")
    )
    starting_chips = models.PositiveIntegerField(
        default=STARTING_CHIPS // CHIP,
        help_text=_("What a new player gets, and a refill tops up to."),
    )
    passcode = models.CharField(
        max_length=64,
        blank=True,
        help_text=_(
            "If there is one, visitors need it or an invitation. Changing it ends old"
            " invitations, and throws out nobody who is already inside."
        ),
    )
    private_tables = models.BooleanField(
        default=True, help_text=_("Let players make unlisted copies of lobby tables for friends.")
    )
    private_tables_per_player = models.PositiveSmallIntegerField(
        default=3, help_text=_("How many a player may have open at once.")
    )
    hosts_choose_rules = models.BooleanField(
        default=True,
        help_text=_(
            "Let a private table's host set its name, seats and pace and, where it has chips"
            " of its own, its rules, limits and starting stack."
        ),
    )
    tournament_hosts = models.CharField(
        _("who may host tournaments"), max_length=10, choices=Hosts, default=Hosts.ANYONE.value
    )
    tournaments_per_player = models.PositiveSmallIntegerField(
        default=3, help_text=_("How many unfinished ones a player may host at once.")
    )
    club_founders = models.CharField(
        _("who may start clubs"),
        max_length=10,
        choices=Hosts,
        default=Hosts.ANYONE.value,
        db_default=Hosts.ANYONE.value,
    )
    clubs_per_player = models.PositiveSmallIntegerField(
        default=3, db_default=3, help_text=_("Someone who organises this many can start no more.")
    )
    time_zone = models.CharField(
        max_length=64,
        default="UTC",
        db_default="UTC",
        help_text=_(
            "For times in the admin and in downloads, and the start of the leaderboard’s week."
        ),
    )
    # The week that was under way when the zone last changed. See `week_at`.
    kept_week = models.DateField(null=True, editable=False)
    kept_week_began_at = models.DateTimeField(null=True, editable=False)
    # The first admin. It is noted when they first appoint someone; see `roles.owner_id`.
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, editable=False, related_name="+"
    )

    class Meta:
        verbose_name = verbose_name_plural = _("room settings")

    def __str__(self) -> str:
        return str(_("Room settings"))

    def save(self, *args: Any, **kwargs: Any) -> None:
        with transaction.atomic():
            before = RoomSettings.current()
            if self.time_zone != before.time_zone:
                self._keep_week(before)
            super().save(*args, **kwargs)
            if self.starting_amount != before.starting_amount:
                # Each table picks it up with its next command.
                LiveState.objects.update(reconfigure=True)

    @property
    def starting_amount(self) -> int:
        """In hundredths of a chip."""
        return self.starting_chips * CHIP

    @property
    def zone(self) -> tzinfo:
        try:
            return ZoneInfo(self.time_zone)
        except ZoneInfoNotFoundError:  # the room has moved to a computer with older zone files
            return UTC

    def week_at(self, moment: datetime) -> Week:
        """It begins on Monday at midnight in the room's zone, unless the zone changed during it.

        The totals so far cannot be moved between weeks. So a week keeps the start that it had,
        and ends on the new zone's next Monday. A week that has ended never comes back.
        """
        week = self._calendar_week(moment)
        if self.kept_week is None or self.kept_week_began_at is None:
            return week
        kept = Week(self.kept_week, self.kept_week_began_at)
        if moment < kept.began_at:  # a round that was graded late
            return min(week, self._week_from(kept.monday - timedelta(weeks=1)))
        return week if week.monday > kept.monday else kept

    def _keep_week(self, before: "RoomSettings") -> None:
        now = timezone.now()
        week, monday_here = before.week_at(now), self._calendar_week(now).monday
        if monday_here > week.monday:  # it is already the next week in the new zone
            week = Week(monday_here, now)
        self.kept_week, self.kept_week_began_at = week

    def _calendar_week(self, moment: datetime) -> Week:
        day = moment.astimezone(self.zone).date()
        return self._week_from(day - timedelta(days=day.weekday()))

    def _week_from(self, monday: date) -> Week:
        return Week(monday, datetime.combine(monday, time(), self.zone))

    @classmethod
    def current(cls) -> "RoomSettings":
        return cls.objects.first() or cls(pk=1)
