"""What each player has learned in the drills."""

from django.conf import settings
from django.db import models


class DrillProgress(models.Model):
    """How well a person knows one fact, such as to hit 16 against a 10."""

    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, db_index=False, related_name="+"
    )
    fact = models.CharField(max_length=100)
    level = models.PositiveSmallIntegerField()
    answered_at = models.BigIntegerField()
    serial = models.BigIntegerField()  # of the last answer, so that a copy of it changes nothing

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "fact"], name="drill_progress")]

    def __str__(self) -> str:
        return f"{self.fact} at level {self.level}"
