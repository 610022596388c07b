"""What the ledger says that each account holds."""

from collections import Counter, defaultdict

from django.db.models import QuerySet, Sum

from tables.models.ledger import LedgerEntry

Holdings = defaultdict[int, Counter[str]]


def holdings(entries: QuerySet[LedgerEntry]) -> Holdings:
    """By player, then by `Account`. The house's and the issuer's are their net with that player."""
    held: Holdings = defaultdict(Counter)
    sums = entries.order_by().values_list("player", "source", "target").annotate(sum=Sum("amount"))
    for player, source, target, amount in sums:
        held[player][source] -= int(amount)
        held[player][target] += int(amount)
    return held
