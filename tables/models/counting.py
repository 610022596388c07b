"""Counting at a practice table: the system in use, and the learner's answers when asked."""

from django.db import models


class CountingChoice(models.Model):
    """The system that a table's rounds are judged by, from one round until the next choice."""

    table = models.ForeignKey("Table", models.CASCADE, db_index=False, related_name="+")
    first_round = models.BigIntegerField()
    system = models.CharField(max_length=20, blank=True)  # its key; empty while counting is off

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
    right = models.BooleanField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["table", "round_number"], name="count_checks")
        ]

    def __str__(self) -> str:
        return f"{'Right' if self.right else 'Wrong'} before round {self.round_number}"
