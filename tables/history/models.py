"""Shoes and finished rounds."""

from functools import cached_property

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from tables.engine.blackjack.dealt_round import DealtRound
from tables.engine.blackjack.results import RoundRecord
from tables.engine.cards import parse_cards
from tables.engine.table.shoe_record import ShoeRecord
from tables.engine.table.state import RetireReason
from tables.engine.table.stored import RECORDS


class Shoe(models.Model):
    """`server_seed` and `cards` are secret until `retired_at` is set."""

    table = models.ForeignKey("Table", models.CASCADE, db_index=False, related_name="shoes")
    number = models.BigIntegerField()
    shuffle_version = models.PositiveSmallIntegerField()
    decks = models.PositiveSmallIntegerField()
    commitment = models.CharField(max_length=64)
    server_seed = models.CharField(max_length=64)
    player_seeds = models.JSONField(null=True)  # null until the shoe is shuffled
    cards = models.TextField()  # in dealing order, with spaces between
    dealt_count = models.PositiveSmallIntegerField(default=0)  # set when it is retired
    discards_reshuffled = models.PositiveSmallIntegerField(default=0)
    committed_at = models.DateTimeField(default=timezone.now)
    retired_at = models.DateTimeField(null=True)
    retired_reason = models.CharField(
        max_length=16, choices=[(r.value, r.value.replace("_", " ")) for r in RetireReason]
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "number"], name="shoe_numbers")]

    def __str__(self) -> str:
        return f"Shoe {self.number}"

    def get_absolute_url(self) -> str:
        return reverse("shoe", args=[self.table.slug, self.number])

    @property
    def rounds(self) -> "models.QuerySet[Round]":
        return self.table.rounds.filter(shoe_number=self.number)

    def reveal(self) -> ShoeRecord | None:
        """The seed and the cards that were dealt, or None while the shoe is live."""
        if self.retired_at is None:
            return None
        # Sorted in Python: with ORDER BY, a database may scan all of the table's rounds.
        rounds = sorted(self.rounds, key=lambda round_: round_.number)
        return ShoeRecord(
            version=self.shuffle_version,
            decks=self.decks,
            commitment=self.commitment,
            server_seed=self.server_seed,
            player_seeds=tuple(self.player_seeds or ()),
            discards_reshuffled=self.discards_reshuffled,
            dealt=parse_cards(self.cards)[: self.dealt_count],
            rounds_dealt=tuple(DealtRound.of(round_.record) for round_ in rounds),
        )


class Round(models.Model):
    table = models.ForeignKey("Table", models.PROTECT, db_index=False, related_name="rounds")
    number = models.BigIntegerField()
    shoe_number = models.BigIntegerField()
    ended_at = models.DateTimeField(db_index=True)
    graded = models.BooleanField(db_default=False, editable=False)  # it is in the running totals
    record_json = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "number"], name="round_numbers")]
        indexes = [
            models.Index(fields=["table", "shoe_number"], name="rounds_of_a_shoe"),
            models.Index(fields=["id"], condition=models.Q(graded=False), name="rounds_to_grade"),
        ]

    def __str__(self) -> str:
        return f"Round {self.number}"

    def get_absolute_url(self) -> str:
        return reverse("round", args=[self.table.slug, self.number])

    @property
    def chips_apart(self) -> bool:
        return self.table.mode.chips_apart and self.number > self.table.last_balance_round

    @cached_property
    def record(self) -> RoundRecord:
        return RECORDS.decode(self.record_json)


class RoundSeat(models.Model):
    """One spot in a round, or one bet behind it, for finding a player's rounds."""

    round = models.ForeignKey(Round, models.PROTECT, related_name="seats")
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, db_index=False, related_name="round_seats"
    )
    number = models.PositiveSmallIntegerField()
    net = models.BigIntegerField()
    behind = models.BooleanField(db_default=False)  # they backed the seat, and decided nothing

    class Meta:
        indexes = [models.Index(fields=["player", "round"], name="rounds_of_a_player")]

    def __str__(self) -> str:
        return f"Seat {self.number} in {self.round}"


class PlayedName(models.Model):
    """A name that a player has played under, for finding those rounds after a rename."""

    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, db_index=False, related_name="played_names"
    )
    name = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "name"], name="played_names")]

    def __str__(self) -> str:
        return self.name
