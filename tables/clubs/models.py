"""A club, its members, and the nights of its seasons. Change them inside `locking.changing`."""

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from tables.engine.season import POINT
from tables.live.models.table import new_slug

LONGEST_NAME = 40


class Club(models.Model):
    name = models.CharField(max_length=LONGEST_NAME)
    named_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, editable=False, related_name="+"
    )
    slug = models.SlugField("address", unique=True, default=new_slug, editable=False)
    # The link that was last replaced. It leads members, and nobody else, to the new one.
    previous_slug = models.SlugField(default="", editable=False)
    is_open = models.BooleanField(
        "open", default=True, help_text="A closed club keeps its results, and its link is dead."
    )
    created_at = models.DateTimeField(auto_now_add=True)
    revision = models.BigIntegerField(default=0, editable=False)  # open pages follow it

    # The next date, or the first of a weekly series, as the clocks in `time_zone` show it.
    day = models.DateField(null=True, editable=False)
    time = models.TimeField(null=True, editable=False)
    time_zone = models.CharField(max_length=64, default="UTC", editable=False)
    weekly = models.BooleanField(default=False, editable=False)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("club", args=[self.slug])

    @property
    def present_members(self) -> models.QuerySet["ClubMember"]:
        return self.members.filter(status=Membership.PRESENT)

    @property
    def season(self) -> "Season":
        """The one that is running. There is always exactly one."""
        return self.seasons.get(ended_at=None)

    @property
    def night(self) -> "Night | None":
        """The one that is on now."""
        return self.nights.filter(ended_at=None).first()


def at_link(slug: str) -> models.QuerySet[Club]:
    """By its link, or the one that this replaced. The access rules say who may use which."""
    return Club.objects.filter(models.Q(slug=slug) | models.Q(previous_slug=slug))


class Membership(models.TextChoices):
    PRESENT = "present"
    VISITOR = "visitor"  # they played by a night's link: they are in the table, but not let in
    LEFT = "left"  # they may join again
    REMOVED = "removed"  # they may not


class ClubMember(models.Model):
    """The row outlives the membership, since other people's points depend on its results."""

    club = models.ForeignKey(Club, models.CASCADE, db_index=False, related_name="members")
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="memberships")
    status = models.CharField(max_length=8, choices=Membership, default=Membership.PRESENT.value)
    is_organiser = models.BooleanField(default=False)
    coming_to = models.DateTimeField(null=True)  # the date to which they said "I'm coming"
    # "That's me": the member whom this one says they are, until an organiser answers.
    claims = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")
    # Who took this membership over. A night that was on at the time is recorded for them.
    became = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")

    label = ""  # a page sets it to their name, told apart from any namesake's

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["club", "player"], name="club_members"),
            models.CheckConstraint(
                condition=models.Q(is_organiser=False) | models.Q(status=Membership.PRESENT.value),
                name="organisers_are_present",
            ),
        ]

    def __str__(self) -> str:
        return f"Player {self.player_id} in club {self.club_id}"

    @property
    def is_present(self) -> bool:
        return self.status == Membership.PRESENT


class Season(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, db_index=False, related_name="seasons")
    number = models.PositiveIntegerField(default=1)
    ended_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["club", "number"], name="seasons"),
            models.UniqueConstraint(
                fields=["club"], condition=models.Q(ended_at=None), name="one_running_season"
            ),
        ]

    def __str__(self) -> str:
        return f"Season {self.number} of club {self.club_id}"


class NightKind(models.TextChoices):
    TOURNAMENT = "tournament"
    TABLES = "tables"


class Night(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="nights")
    season = models.ForeignKey(Season, models.CASCADE, related_name="nights")
    kind = models.CharField(max_length=10, choices=NightKind)
    tournament = models.OneToOneField(
        "Tournament", models.SET_NULL, null=True, related_name="night"
    )
    started_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True)  # set with its results, by `record_night`
    left_out = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["club"], condition=models.Q(ended_at=None), name="one_night_at_a_time"
            )
        ]

    def __str__(self) -> str:
        return f"Night {self.pk} of club {self.club_id}"

    def get_absolute_url(self) -> str:
        """Its own page. Like a table's address, this is a key to the night and not to the club."""
        if self.tournament:
            return self.tournament.get_absolute_url()
        return reverse("night", args=[self.tables.all()[0].table.slug])


class NightTable(models.Model):
    """One of the open tables of a night."""

    table = models.OneToOneField("Table", models.PROTECT, primary_key=True, related_name="in_night")
    night = models.ForeignKey(Night, models.CASCADE, related_name="tables")

    class Meta:
        ordering = ["table_id"]

    def __str__(self) -> str:
        return f"Table {self.table_id} of night {self.night_id}"


def tables_of_the_same_night(table_id: int) -> list[int]:
    """With that table itself, or none if it is no night's."""
    return list(NightTable.objects.filter(night__tables=table_id).values_list("pk", flat=True))


class NightResult(models.Model):
    """Where one person finished. Every point and place in a club is derived from these."""

    night = models.ForeignKey(Night, models.CASCADE, db_index=False, related_name="results")
    member = models.ForeignKey(ClubMember, models.CASCADE, related_name="results")
    place = models.PositiveSmallIntegerField()  # among the people who played
    # In hundredths: a tournament's last stack, or what was won at open tables less refills.
    chips = models.BigIntegerField()
    refills = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["night", "member"], name="night_results")]
        indexes = [models.Index(fields=["night", "place"], name="night_places")]

    def __str__(self) -> str:
        return f"Member {self.member_id} on night {self.night_id}"


class SeasonStanding(models.Model):
    """A row of a season's table. Only `results.derive_standings` writes these, all at once."""

    season = models.ForeignKey(Season, models.CASCADE, db_index=False, related_name="standings")
    member = models.ForeignKey(ClubMember, models.CASCADE, related_name="standings")
    place = models.PositiveSmallIntegerField()
    half_points = models.PositiveIntegerField()
    nights = models.PositiveIntegerField()
    wins = models.PositiveIntegerField()
    moved = models.SmallIntegerField(null=True)

    class Meta:
        ordering = ["place", "member_id"]
        constraints = [
            models.UniqueConstraint(fields=["season", "member"], name="season_standings")
        ]
        indexes = [models.Index(fields=["season", "place", "member"], name="season_places")]

    def __str__(self) -> str:
        return f"Member {self.member_id} in season {self.season_id}"

    @property
    def points(self) -> float:
        return self.half_points / POINT

    @property
    def dropped(self) -> int:
        return -(self.moved or 0)


def titles() -> models.QuerySet[SeasonStanding]:
    """The first places of seasons that have ended. Equals share a title."""
    return SeasonStanding.objects.filter(place=1, season__ended_at__isnull=False)


def reigning_champions(season: Season) -> list[int]:
    """The players who won the season before this one."""
    won = titles().filter(season__club=season.club_id, season__number=season.number - 1)
    return list(won.values_list("member__player", flat=True))
