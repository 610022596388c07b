import unicodedata
from typing import Any

from django.contrib.auth.models import AbstractUser
from django.db import models
from django.utils import timezone

from tables.accounts.emblems import Emblem, emblem_for
from tables.forms.text import one_line

NAME_LENGTH = 24
USERNAME_LENGTH = 150  # as in Django's own field
PRUNED = "pruned:"  # starts the username of a guest whom `soft17 prune` has retired
ERASED = "erased:"  # and of a player who was erased on request
FORMER_PLAYERS = models.Q(username__startswith=PRUNED) | models.Q(username__startswith=ERASED)


class Player(AbstractUser):
    """Anyone who holds chips. `name` is only a label: two players may share one."""

    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]

    name = models.CharField(max_length=NAME_LENGTH, help_text="Shown at the table.")
    # Empty until they pick or join a club: read `emblem`.
    emblem_shape = models.CharField(max_length=16, default="", db_default="", editable=False)
    emblem_colour = models.CharField(max_length=16, default="", db_default="", editable=False)
    is_guest = models.BooleanField(default=False, editable=False)
    is_bot = models.BooleanField(default=False, editable=False)
    # Without a link, a guest is in one browser only, and nobody need search the sessions for more.
    has_used_link = models.BooleanField(default=False, db_default=False, editable=False)
    # A socket outlives the request that opened it, so it has to be told of a sign-out or a ban.
    sockets_revoked_at = models.DateTimeField(null=True, editable=False, db_index=True)

    class Meta:
        verbose_name = "player"

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        if not self.name:  # an email address is not for the whole table to see
            self.name = (one_line(self.username.partition("@")[0]) or self.username)[:NAME_LENGTH]
        self.username = self.normalize_username(self.username)
        new_password = getattr(self, "_password", None) is not None and not self._state.adding
        super().save(*args, **kwargs)
        if new_password:
            self.revoke_sockets()
            CarryLink.objects.filter(player=self).delete()

    @classmethod
    def normalize_username(cls, username: Any) -> Any:
        """Stored without case, since SQLite can ignore case only in ASCII."""
        if len(username or "") > USERNAME_LENGTH:
            return username  # nobody has it, and normalising it could take seconds
        folded = unicodedata.normalize("NFKC", username or "").casefold()
        return unicodedata.normalize("NFKC", folded)

    @property
    def emblem(self) -> Emblem:
        return emblem_for(self.pk, self.is_bot, self.emblem_shape, self.emblem_colour)

    @property
    def is_registered(self) -> bool:
        return not (self.is_guest or self.is_bot)

    @property
    def is_pruned(self) -> bool:
        return self.username.startswith(PRUNED)

    @property
    def is_former(self) -> bool:
        """Pruned or erased. The row stays for the ledger and the rounds to point at."""
        return self.username.startswith((PRUNED, ERASED))

    def check_password(self, raw_password: str) -> bool:
        return super().check_password(raw_password) and self.is_registered

    def revoke_sockets(self) -> None:
        self.sockets_revoked_at = timezone.now()
        Player.objects.filter(pk=self.pk).update(sockets_revoked_at=self.sockets_revoked_at)

    def get_full_name(self) -> str:
        return self.name

    def get_short_name(self) -> str:
        return self.name


class CarryLink(models.Model):
    """A link that signs one browser in as this player. Only its hash is kept."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="+")
    # Who made it, unless a guest made it for themselves.
    admin = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+")
    digest = models.CharField(max_length=64, unique=True)
    made_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Player {self.player_id}'s link"


class Erasure(models.Model):
    """A former player whose traces have yet to be removed. It lets an interrupted erasure go on."""

    player = models.OneToOneField(Player, models.PROTECT, primary_key=True, related_name="+")
    names = models.JSONField(default=list)  # what their own row held
    began_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Erasure of player {self.player_id}"
