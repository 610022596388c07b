"""A table as its admin or host sets it. What is happening at it is in `LiveState`."""

import string
from typing import Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator
from django.db import models, transaction
from django.urls import reverse
from django.utils.crypto import get_random_string
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from simple_history.models import HistoricalRecords

from tables.engine.blackjack.rules import Rules
from tables.engine.chips import CHIP
from tables.engine.default_names import LONGEST_TITLE
from tables.engine.table.mode import Mode
from tables.engine.table.modes import mode_for
from tables.engine.table.state import Options, Pace, TableKind
from tables.engine.text import msg
from tables.language.words import say_later
from tables.live.models.rule_fields import RuleFields
from tables.live.models.state import LiveState, Seat, SeatApart, SeatRows
from tables.live.models.titled import Titled
from tables.room.models.settings import RoomSettings

MAX_BOTS = 6
BETS_IN_A_STACK = 10
SLUG_LENGTH = 20  # at least 100 bits
PACES = {
    # Translators: how quickly the dealer and bots play.
    Pace.NORMAL.value: pgettext_lazy("pace", "Normal"),
    Pace.FAST.value: pgettext_lazy("pace", "Fast"),
    Pace.INSTANT.value: pgettext_lazy("pace", "Instant"),
}
KINDS = {kind.value: kind.title() for kind in TableKind} | {TableKind.FRIENDS.value: "Friends’"}


def whose_mode(attribute: str) -> models.Q:
    """A filter for the tables whose mode has this attribute set. It may depend on having a host."""
    unhosted, hosted = (
        [kind.value for kind in TableKind if getattr(mode_for(kind, host), attribute)]
        for host in (None, 1)
    )
    if unhosted == hosted:
        return models.Q(kind__in=hosted)
    return models.Q(kind__in=unhosted, host=None) | models.Q(kind__in=hosted, host__isnull=False)


IN_LOBBY = whose_mode("listed")
PRIVATE = whose_mode("host_tools")
AMONG_FRIENDS = whose_mode("keeps_stacks")
FOR_PRACTICE = whose_mode("teaches")
IN_TOURNAMENT = whose_mode("assigned")


def new_slug() -> str:
    """For an address that is its own key."""
    return get_random_string(SLUG_LENGTH, string.ascii_lowercase + string.digits)


def starting_stack_for(rules: Rules) -> int:
    """A table's own chips start as a new player's do, if that covers a bet."""
    usual = RoomSettings.current().starting_chips
    return usual if usual >= rules.min_bet else rules.min_bet * BETS_IN_A_STACK


class Table(Titled, RuleFields):
    name = models.CharField(max_length=LONGEST_TITLE)
    slug = models.SlugField("address", unique=True, help_text=_("The end of the table's link."))
    kind = models.CharField(
        max_length=10, choices=KINDS, default=TableKind.ORDINARY.value, editable=False
    )
    is_open = models.BooleanField(
        "open",
        default=True,
        help_text=_("A closed table finishes its round and returns every stack."),
    )
    host = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.PROTECT,
        null=True,
        blank=True,
        editable=False,
        related_name="hosted_tables",
    )
    locked = models.BooleanField(default=False, editable=False)  # to its members, by its host
    # Whole chips. Without it, the table follows the room's setting.
    starting_stack = models.PositiveIntegerField(null=True, editable=False)
    # For a table that began by playing for balances: see `store/own_chips.py`.
    needs_own_chips = models.BooleanField(default=False, editable=False)
    last_balance_entry = models.BigIntegerField(default=0, editable=False)
    last_balance_round = models.BigIntegerField(default=0, editable=False)
    created_at = models.DateTimeField(auto_now_add=True)

    clocks = models.BooleanField(
        default=True,
        help_text=_(
            "When off, the table waits for anyone who is still connected. If its host"
            " cannot step in, someone who keeps others waiting for a minute gets a clock."
        ),
    )
    pace = models.CharField(
        max_length=8,
        choices=PACES,
        default=Pace.NORMAL.value,
        help_text=_("Of the dealer and bots. Instant is for someone alone: in company it is fast."),
    )
    chat = models.BooleanField(default=True, help_text=_("Messages and quick reactions."))
    coach = models.BooleanField(default=True, help_text=_("Let players ask for the best action."))
    bots = models.PositiveSmallIntegerField(
        default=0,
        validators=[MaxValueValidator(MAX_BOTS)],
        help_text=say_later(
            msg(
                "0 to %(most)s. They play only beside people, and make way for them.", most=MAX_BOTS
            )
        ),
    )

    history = HistoricalRecords(
        excluded_fields=[
            "created_at",
            "kind",
            "needs_own_chips",
            "last_balance_entry",
            "last_balance_round",
        ]
    )

    class Meta:
        ordering = ["id"]
        permissions = [("moderate", "Can void, remove, ban, grant and delete chat")]

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        # One transaction, so that no crash can come between an edit and the live table.
        with transaction.atomic():
            super().save(*args, **kwargs)
            LiveState.ask_to_reconfigure(self.pk)

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.slug])

    def change(self, *, by: object, why: str, **fields: Any) -> None:
        """Save only these fields (or all of a new table), with who did it for its history."""
        with transaction.atomic():
            if fields:  # history copies every field, so the others must be up to date
                self.refresh_from_db(from_queryset=Table.objects.select_for_update(no_key=True))
            for name, value in fields.items():
                setattr(self, name, value)
            self._history_user, self._change_reason = by, why
            self.save(update_fields=list(fields) or None)

    def clean(self) -> None:
        low, high = (self.serializable_value(name) for name in ("min_bet", "max_bet"))
        if low and high and high < low:
            raise ValidationError({"max_bet": _("The maximum bet cannot be below the minimum.")})

    @property
    def mode(self) -> Mode:
        return mode_for(TableKind(self.kind), self.host_id)

    @property
    def seat_rows(self) -> SeatRows[Seat] | SeatRows[SeatApart]:
        if self.mode.chips_apart:
            return SeatApart.objects.filter(table=self)
        return Seat.objects.filter(table=self)

    def is_hosted_by(self, player_id: int | None) -> bool:
        return self.host_id is not None and self.host_id == player_id

    @property
    def options(self) -> Options:
        starting_stack = self.starting_stack or RoomSettings.current().starting_chips
        return Options(
            name=self.title,
            kind=TableKind(self.kind),
            open=self.is_open,
            clocks=self.clocks and self.mode.has_clocks,
            pace=Pace(self.pace),
            chat=self.chat,
            coach=self.coach,
            bots=self.bots,
            host=self.host_id,
            locked=self.locked,
            refill=starting_stack * CHIP,
        )
