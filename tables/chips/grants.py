"""New chips, for a new player or from an admin, and taking an admin's grant back."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import Q, QuerySet

from tables.chips.models import Balance, LedgerEntry
from tables.engine.chips import Account, Transfer
from tables.engine.refusal import ErrorCode, Refusal
from tables.engine.table.commands import Grant, TakeBack
from tables.engine.text import chips
from tables.live.models import ledger_reasons
from tables.live.models.state import Seat
from tables.live.models.timestamps import now_ms
from tables.live.store.ledger import write_ledger
from tables.live.store.seated import tell_their_table
from tables.live.store.writer import Writer

ALREADY_TAKEN_BACK = "That grant has already been taken back."


def grant(writer: Writer, player: int, amount: int, reason: str) -> None:
    """To their stack if they are seated, and else to their balance. It waits for the writer."""
    reason = ledger_reasons.in_column(reason)
    if not tell_their_table(writer, player, Grant(player, amount, reason)):
        issue_chips(player, amount, reason)


@transaction.atomic
def issue_chips(player: int, amount: int, reason: str) -> None:
    Balance.objects.get_or_create(player_id=player)
    transfer = Transfer(player, Account.ISSUER, Account.BALANCE, amount, reason)
    write_ledger([(None, transfer)], now_ms())


def grants_to(player: int) -> QuerySet[LedgerEntry]:
    issued = LedgerEntry.objects.filter(player=player, source=Account.ISSUER.value)
    return issued.filter(ledger_reasons.IS_GRANT)


def is_grant(entry: LedgerEntry) -> bool:
    return entry.source == Account.ISSUER and ledger_reasons.parts_of(entry.reason)[0] == "granted"


def taken_back(grants: Sequence[LedgerEntry]) -> set[int]:
    """The ids of those among these grants that the ledger shows were taken back."""
    later = Q(pk__in=[])
    for each in grants:
        later |= Q(player=each.player_id, pk__gt=each.pk)
    returned = LedgerEntry.objects.filter(later, target=Account.ISSUER.value)
    undoings = returned.filter(ledger_reasons.IS_TAKE_BACK).values_list("reason", flat=True)
    return {ledger_reasons.parts_of(each)[1] for each in undoings} & {each.pk for each in grants}


def take_back(writer: Writer, granted: LedgerEntry, by: str, why: str) -> None:
    """All of a grant or none of it, and only once. It waits for the writer."""
    player = granted.player_id
    reason = ledger_reasons.in_column(ledger_reasons.grant_taken_back(granted.pk, by, why))
    command, receipt = TakeBack(player, granted.amount, reason), f"take-back:{granted.pk}"
    while not _take_from_balance(granted, reason):
        if tell_their_table(writer, player, command, receipt):
            return


@transaction.atomic
def _take_from_balance(granted: LedgerEntry, reason: str) -> bool:
    """False if the chips must be asked of the player's table instead."""
    # With the balance locked, they cannot sit down, and a second attempt waits for this one.
    balance = Balance.objects.select_for_update().get(player=granted.player_id)
    if taken_back([granted]):
        raise Refusal(ErrorCode.STALE, ALREADY_TAKEN_BACK)
    if balance.amount < granted.amount:
        if Seat.objects.filter(player=granted.player_id).exists():
            return False
        left = chips(balance.amount)
        message = f"Nothing was taken back: their chips come to only {left}."
        raise Refusal(ErrorCode.NOT_ENOUGH_CHIPS, message)
    transfer = Transfer(granted.player_id, Account.BALANCE, Account.ISSUER, granted.amount, reason)
    write_ledger([(None, transfer)], now_ms())
    return True
