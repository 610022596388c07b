"""Where every chip is, and how it got there. Amounts are hundredths of a chip."""

from django.conf import settings
from django.db import models
from django.utils import timezone

from tables.engine.chips import Account
from tables.engine.table.modes import mode_for
from tables.engine.table.state import TableKind
from tables.engine.text import chips
from tables.live.models.ledger_reasons import ReasonField

_ACCOUNTS = [(account.value, account.value) for account in Account]
# Filters for what is apart from balances: any row of such a table, a ledger entry, and a round.
AT_TABLE_APART = models.Q(
    table__kind__in=[kind.value for kind in TableKind if mode_for(kind, None).chips_apart]
)
CHIPS_APART = AT_TABLE_APART & models.Q(pk__gt=models.F("table__last_balance_entry"))
ROUND_APART = AT_TABLE_APART & models.Q(number__gt=models.F("table__last_balance_round"))


class LedgerEntry(models.Model):
    """One movement of chips. `write_ledger` adds entries, and no amount ever changes."""

    at = models.DateTimeField(default=timezone.now)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="ledger")
    table = models.ForeignKey("Table", models.PROTECT, null=True, db_index=False, related_name="+")
    round = models.BigIntegerField(null=True)
    source = models.CharField("from", max_length=8, choices=_ACCOUNTS)
    target = models.CharField("to", max_length=8, choices=_ACCOUNTS)
    amount = models.PositiveBigIntegerField()
    reason = ReasonField()

    class Meta:
        verbose_name_plural = "ledger entries"
        indexes = [
            models.Index(
                fields=["player", "at"], condition=models.Q(target="issuer"), name="chips_returned"
            ),
            models.Index(
                fields=["player", "at"], condition=models.Q(source="issuer"), name="chips_issued"
            ),
        ]

    def __str__(self) -> str:
        return f"{chips(self.amount)} from {self.source} to {self.target}"


class Balance(models.Model):
    """A player's chips that are not on a table."""

    player = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.PROTECT, primary_key=True, related_name="balance"
    )
    amount = models.PositiveBigIntegerField(default=0)

    def __str__(self) -> str:
        return str(chips(self.amount))
