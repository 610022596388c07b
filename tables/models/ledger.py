"""Where every chip is, and how it got there. Amounts are hundredths of a chip."""

from typing import Any

from django.conf import settings
from django.db import models, transaction
from django.db.models.signals import post_save
from django.dispatch import receiver
from django.utils import timezone

from tables.engine.chips import STARTING_CHIPS, Account, format_chips

_ACCOUNTS = [(account.value, account.value) for account in Account]


class LedgerEntry(models.Model):
    """One movement of chips. Entries are added, and never changed."""

    at = models.DateTimeField(default=timezone.now)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="ledger")
    table = models.ForeignKey("Table", models.PROTECT, null=True, db_index=False, related_name="+")
    round = models.BigIntegerField(null=True)
    source = models.CharField("from", max_length=8, choices=_ACCOUNTS)
    target = models.CharField("to", max_length=8, choices=_ACCOUNTS)
    amount = models.PositiveBigIntegerField()
    reason = models.TextField()

    class Meta:
        verbose_name_plural = "ledger"
        indexes = [
            models.Index(
                fields=["player", "at"], condition=models.Q(source="issuer"), name="chips_issued"
            )
        ]

    def __str__(self) -> str:
        return f"{format_chips(self.amount)} from {self.source} to {self.target}"


class Balance(models.Model):
    """A player's chips that are not on a table."""

    player = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.PROTECT, primary_key=True, related_name="balance"
    )
    amount = models.PositiveBigIntegerField(default=0)

    def __str__(self) -> str:
        return format_chips(self.amount)

    @classmethod
    def issue(cls, player_id: int, amount: int, reason: str) -> None:
        """Make new chips for a player's balance."""
        with transaction.atomic():
            cls.objects.get_or_create(player_id=player_id)
            cls.objects.filter(player=player_id).update(amount=models.F("amount") + amount)
            LedgerEntry.objects.create(
                player_id=player_id,
                source=Account.ISSUER,
                target=Account.BALANCE,
                amount=amount,
                reason=reason,
            )


@receiver(post_save, sender=settings.AUTH_USER_MODEL)
def welcome(instance: models.Model, created: bool, raw: bool, **_: Any) -> None:
    if created and not raw:
        Balance.issue(instance.pk, STARTING_CHIPS, "starting chips")
