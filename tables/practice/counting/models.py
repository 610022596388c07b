"""Counting: a practice table's system, the learner's answers when asked, and best times."""

from django.conf import settings
from django.db import models


class CountingChoice(models.Model):
    """The system and ramp that a table's rounds are judged by, until the next choice."""

    table = models.ForeignKey("Table", models.CASCADE, db_index=False, related_name="+")
    first_round = models.BigIntegerField()
    system = models.CharField(max_length=20, blank=True)  # its key; empty while counting is off
    ramp = models.TextField(blank=True, default="", db_default="")  # empty if bets are not judged

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["table", "first_round"], name="counting_choices")
        ]

    def __str__(self) -> str:
        return f"{self.system or 'No counting'} from round {self.first_round}"


class CountCheck(models.Model):
    """Whether the learner knew the count before a round. The first answer stands."""

    table = models.ForeignKey("Table", models.CASCADE, db_index=False, related_name="+")
    round_number = models.BigIntegerField()
    running_right = models.BooleanField()
    true_right = models.BooleanField(null=True)  # null for a system with no true count

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["table", "round_number"], name="count_checks")
        ]

    def __str__(self) -> str:
        return f"{'Right' if self.running_right else 'Wrong'} before round {self.round_number}"


class BestCountDown(models.Model):
    """The least time in which a player has counted down a deck correctly."""

    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, db_index=False, related_name="+"
    )
    system = models.CharField(max_length=20)
    milliseconds = models.PositiveIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "system"], name="best_count_downs")
        ]

    def __str__(self) -> str:
        return f"{self.milliseconds / 1000:.1f} s in {self.system}"
