"""Writing the ledger, and adding it up."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from django.db.models import F, QuerySet, Sum

from tables.chips.models import Balance, LedgerEntry
from tables.engine.chips import Account, Transfer
from tables.live.store import sql

# By player, then by `Account`. The house's and the issuer's are their net with that player.
AccountTotals = defaultdict[int, Counter[str]]


def write_ledger(transfers: Sequence[tuple[int | None, Transfer]], now: int) -> None:
    """Record each transfer with its table, if any, and keep balances in step.

    Every ledger row is written here. Call it inside a transaction.
    """
    if not transfers:
        return
    at = sql.moment(now)
    rows = []
    for table_id, transfer in transfers:
        player, source, target, amount, reason, round_ = transfer
        rows.append((at, table_id, player, source.value, target.value, amount, reason, round_))
        if change := transfer.change_to(Account.BALANCE):
            Balance.objects.filter(player=player).update(amount=F("amount") + change)
    sql.insert(sql.LEDGER, rows)


def account_totals(entries: QuerySet[LedgerEntry]) -> AccountTotals:
    totals: AccountTotals = defaultdict(Counter)
    sums = entries.order_by().values_list("player", "source", "target").annotate(sum=Sum("amount"))
    for player, source, target, amount in sums:
        totals[player][source] -= int(amount)
        totals[player][target] += int(amount)
    return totals
