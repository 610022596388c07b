"""A tournament, who is in it, and its tables. `tables/tournaments/storing.py` changes them."""

from typing import Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from tables.engine.blackjack.rules import MOST_SEATS
from tables.engine.chips import CHIP
from tables.engine.default_names import LONGEST_TITLE, WAITING_ROOM
from tables.engine.table.state import Pace
from tables.engine.text import msg
from tables.engine.tournament.state import FEWEST_ENTRANTS, MOST_ENTRANTS, Format, Status
from tables.language.words import say
from tables.live.models.rule_fields import RuleFields
from tables.live.models.table import PACES
from tables.live.models.titled import Titled

MOST_CHIPS, MOST_ROUNDS, MOST_MINUTES = 1_000_000, 100, 600
UNFINISHED = ~models.Q(status=Status.FINISHED.value)
NEEDS_A_HOST = (Status.WAITING, Status.PAUSED)  # otherwise it runs by itself
_DEFAULT = Format()


def _within(low: int, high: int) -> list[Any]:
    return [MinValueValidator(low), MaxValueValidator(high)]


class Tournament(Titled, RuleFields):
    name = models.CharField(max_length=LONGEST_TITLE, blank=True)
    slug = models.SlugField("address", unique=True, editable=False)
    code = models.CharField(max_length=8, unique=True, null=True, editable=False)  # noqa: DJ001
    host = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, editable=False, related_name="hosted_tournaments"
    )
    # Who typed its name, or whose name it was made from. The host may be someone else by now.
    named_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, editable=False, related_name="+"
    )
    host_here_until = models.BigIntegerField(default=0, editable=False)  # see presence.py
    # A keyed hash of the address that started it, kept until it ends. See capacity.py.
    started_from = models.CharField(max_length=40, default="", editable=False)
    created_at = models.DateTimeField(auto_now_add=True)
    listed = models.BooleanField(
        "listed in the lobby", default=False, help_text="Anyone in the room can then join or watch."
    )
    next = models.OneToOneField(
        "self", models.SET_NULL, null=True, editable=False, related_name="previous"
    )

    chips = models.PositiveIntegerField(
        default=_DEFAULT.chips // CHIP,
        validators=_within(1, MOST_CHIPS),
        # Translators: Under "Chips", in the form that sets up a tournament.
        help_text=_("For everyone, and afresh in the final."),
    )
    rounds = models.PositiveSmallIntegerField(
        default=_DEFAULT.rounds,
        validators=_within(1, MOST_ROUNDS),
        # Translators: Under "Rounds". Qualifying is the stage before a tournament's final.
        help_text=_("In qualifying."),
    )
    final_rounds = models.PositiveSmallIntegerField(
        default=_DEFAULT.final_rounds,
        validators=_within(0, MOST_ROUNDS),
        help_text=_("0 for no final."),
    )
    final_seats = models.PositiveSmallIntegerField(
        default=_DEFAULT.final_seats,
        validators=_within(FEWEST_ENTRANTS, MOST_SEATS),
        help_text=_(
            "With no more players than this, the final is skipped, unless it has knock-outs."
        ),
    )
    minutes = models.PositiveSmallIntegerField(
        null=True,
        blank=True,
        validators=_within(1, MOST_MINUTES),
        # Translators: Under "Minutes", a time limit.
        help_text=_("When they are up, qualifying tables finish the round in hand and stop."),
    )
    min_doubles_every = models.PositiveSmallIntegerField(
        default=_DEFAULT.min_doubles_every,
        validators=_within(0, MOST_ROUNDS),
        # Translators: Under "Rising minimum".
        help_text=_("It doubles after this many rounds. 0 for never."),
    )
    knock_outs = models.BooleanField(
        default=_DEFAULT.knock_outs,
        help_text=_("The final loses its smallest stack every second round, until three are left."),
    )
    rebuys = models.PositiveSmallIntegerField(
        default=_DEFAULT.rebuys,
        validators=_within(0, 1),
        # Translators: Under "Rebuys", which takes 0 or 1.
        help_text=_("1 lets anyone who goes out early start again, with half the chips."),
    )
    bots = models.PositiveSmallIntegerField(
        default=0,
        validators=_within(0, MOST_ENTRANTS - 1),
        # Translators: Under "Bots", in the form that sets up a tournament.
        help_text=_("For company, or to try it alone."),
    )
    pace = models.CharField(max_length=8, choices=PACES, default=Pace.FAST.value)
    chat = models.BooleanField(default=True, help_text="Messages and quick reactions.")

    state = models.TextField(editable=False)  # the engine's; the next three follow from it
    revision = models.BigIntegerField(default=0, editable=False)
    status = models.CharField(
        max_length=10,
        choices={status.value: status.title() for status in Status},
        default=Status.WAITING.value,
        db_index=True,
        editable=False,
    )
    due_at = models.BigIntegerField(null=True, db_index=True, editable=False)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("tournament", args=[self.slug])

    def clean(self) -> None:
        low, high = (self.serializable_value(name) for name in ("min_bet", "max_bet"))
        if low and high and high < low:
            raise ValidationError(_("The maximum bet cannot be below the minimum."))
        if low and self.chips and self.chips < low:
            reason = msg("Everyone needs at least the minimum bet, %(chips)s.", chips=low)
            raise ValidationError({"chips": say(reason)})

    def unsaved_copy(self) -> "Tournament":
        """With all that its host chose but the name."""
        chosen = {field.name for field in self._meta.fields if field.editable}
        chosen -= {"id", "name", "listed"}
        return Tournament(**{name: getattr(self, name) for name in chosen})

    @property
    def format(self) -> Format:
        return Format(
            chips=self.chips * CHIP,
            rounds=self.rounds,
            final_rounds=self.final_rounds,
            final_seats=self.final_seats,
            minutes=self.minutes,
            min_doubles_every=self.min_doubles_every,
            knock_outs=self.knock_outs,
            rebuys=self.rebuys,
        )


class Entrant(models.Model):
    """One for each of the state's entries."""

    tournament = models.ForeignKey(
        Tournament, models.CASCADE, db_index=False, related_name="entrants"
    )
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="entries")
    here_until = models.BigIntegerField(default=0)  # see presence.py
    place = models.PositiveSmallIntegerField(null=True)  # copied from a finished state's result

    class Meta:
        constraints = [models.UniqueConstraint(fields=["tournament", "player"], name="entrants")]

    def __str__(self) -> str:
        return f"Player {self.player_id} in tournament {self.tournament_id}"


class TournamentTable(models.Model):
    """A tournament and its table pass messages through this row, under the table's lock."""

    table = models.OneToOneField(
        "Table", models.PROTECT, primary_key=True, related_name="in_tournament"
    )
    tournament = models.ForeignKey(
        Tournament, models.PROTECT, db_index=False, related_name="tables"
    )
    number = models.PositiveSmallIntegerField()
    is_final = models.BooleanField(default=False)
    # The writer carries it out before the table's next command.
    assignment = models.TextField(db_column="orders")
    closed = models.BooleanField(default=False)  # set by the writer

    class Meta:
        ordering = ["tournament_id", "number"]
        constraints = [
            models.UniqueConstraint(fields=["tournament", "number"], name="tournament_tables")
        ]

    def __str__(self) -> str:
        if self.number == WAITING_ROOM:
            return "The waiting room"
        return "The final" if self.is_final else f"Table {self.number}"


def involving(player: int) -> models.QuerySet[Tournament]:
    """The tournaments that this player hosts or has entered."""
    entered = Entrant.objects.filter(player=player).values("tournament")
    return Tournament.objects.filter(models.Q(host=player) | models.Q(pk__in=entered))
