"""How a process can tell that its secret key is not the room's."""

from django.db import models


class KeyFingerprint(models.Model):
    """There is at most one row: a hash keyed by the secret key that signed the room's sessions."""

    digest = models.CharField(max_length=64)

    def __str__(self) -> str:
        return "The secret key's fingerprint"
