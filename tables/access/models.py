"""Which players have used which door passes."""

from django.conf import settings
from django.db import models


class UsedPass(models.Model):
    """A browser with this pass was signed in as this player, so banning them revokes it."""

    code = models.CharField(max_length=32)
    # Not CASCADE: erasing a banned player must not make their passes work again.
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["code", "player"], name="used_passes")]

    def __str__(self) -> str:
        return f"A pass used by player {self.player_id}"
