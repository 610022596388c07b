from typing import Any

from django.contrib.auth.models import AbstractUser
from django.db import models

NAME_LENGTH = 24


class Player(AbstractUser):
    """Anyone who holds chips. `name` is only a label: two players may share one."""

    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]

    name = models.CharField(max_length=NAME_LENGTH, help_text="Shown at the table.")
    is_guest = models.BooleanField(default=False, editable=False)
    is_bot = models.BooleanField(default=False, editable=False)
    # A socket outlives the request that opened it, so it has to be told of a sign-out or a ban.
    sockets_revoked_at = models.DateTimeField(null=True, editable=False, db_index=True)

    class Meta:
        verbose_name = "player"

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.name = self.name or self.username[:NAME_LENGTH]
        super().save(*args, **kwargs)

    def get_full_name(self) -> str:
        return self.name

    def get_short_name(self) -> str:
        return self.name
