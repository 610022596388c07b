"""What tells this room from others that share its computer or its Redis."""

import secrets
from functools import cache

from django.db import models


class RoomIdentity(models.Model):
    """There is one row, made when it is first needed."""

    code = models.CharField(max_length=16)

    def __str__(self) -> str:
        return f"Room {self.code}"


@cache
def room_id() -> str:
    """The same in every process, and no secret. Only the first call asks the database."""
    return RoomIdentity.objects.get_or_create(pk=1, defaults={"code": secrets.token_hex(4)})[0].code
