"""Analyses that have been worked out, and the decisions that the coach has shown."""

from django.db import models


class StoredAnalysis(models.Model):
    """Any row may be deleted: it is computed again."""

    key = models.CharField(max_length=64, primary_key=True)  # the rules' `cache_key`
    data = models.BinaryField()  # an `Analysis`, as MessagePack

    def __str__(self) -> str:
        return self.key


class CoachedDecision(models.Model):
    """The coach gave its answer before this decision was made, so the leaderboard leaves it out."""

    table = models.ForeignKey("Table", models.CASCADE, db_index=False, related_name="+")
    round_number = models.BigIntegerField()
    seat = models.PositiveSmallIntegerField()
    earlier = models.PositiveSmallIntegerField()  # decisions that the seat had made in the round

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["table", "round_number", "seat", "earlier"], name="coached_decisions"
            )
        ]

    def __str__(self) -> str:
        return f"Decision {self.earlier + 1} of seat {self.seat} in round {self.round_number}"
