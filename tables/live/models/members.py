"""What a player has besides chips: private tables, notices, and the guests that they once were."""

from django.conf import settings
from django.db import models

from tables.live.models.fact_field import FactField


class Member(models.Model):
    """It puts the table in their lobby, and lets them in while it is locked."""

    table = models.ForeignKey("Table", models.CASCADE, db_index=False, related_name="members")
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    removed = models.BooleanField(default=False)  # a copy of the state's `barred`, for queries

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "player"], name="members")]

    def __str__(self) -> str:
        return f"Player {self.player_id} at table {self.table_id}"


class Notice(models.Model):
    """A `NoticeGiven` event that its player has not dismissed."""

    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, db_index=False, related_name="+"
    )
    table = models.ForeignKey("Table", models.CASCADE, related_name="+")
    kind = models.CharField(max_length=16)
    text = FactField()
    at = models.BigIntegerField()

    class Meta:
        ordering = ["at", "id"]
        constraints = [
            models.UniqueConstraint(fields=["player", "table", "kind"], name="latest_notices")
        ]

    def __str__(self) -> str:
        return str(self.text)


class FormerGuest(models.Model):
    """A guest who signed in as another player. The ledger and past rounds keep the guest's id."""

    guest = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="+"
    )
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"Guest {self.guest_id}, who became player {self.player_id}"


def ids_of(player: int) -> list[int]:
    """Every id that this person has played under, starting with their own."""
    return [player, *FormerGuest.objects.filter(player=player).values_list("guest", flat=True)]
