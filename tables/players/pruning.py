"""Clearing out what a room no longer needs, a little at a time so that play goes on.

The ledger and the rounds are never touched. A guest's row stays for them to point at.
"""

import time
from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.db import models, transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.db.models.functions import Cast, Concat
from django.utils import timezone

from casino.accounts.models import PRUNED, Player
from tables.engine.chips import Account, Transfer
from tables.live.store.ledger import write_ledger
from tables.models import Balance, ChatMessage, LedgerEntry, LogEntry, Seat, Table, Tournament
from tables.models.table import FOR_PRACTICE
from tables.models.timestamps import now_ms, to_ms
from tables.models.tournament import UNFINISHED
from tables.players.hosts import close_practice_tables

ROWS_AT_ONCE = 250
GUESTS_AT_ONCE = 20
# SQLite does not queue its writers. They poll, so the lock must be left free for a while.
REST_SECONDS = 0.05


class Pruned(NamedTuple):
    guests: int
    chips: int
    messages: int
    log_entries: int
    sessions: int


def prune(guest_age: timedelta, chat_age: timedelta, *, dry_run: bool = False) -> Pruned:
    now = timezone.now()
    idle = _idle_guests(since=now - guest_age)
    gone = Player.objects.filter(is_guest=True, username__startswith=PRUNED)
    if dry_run:
        gone = gone | idle
        guests = idle.count()
        chips = idle.aggregate(sum=models.Sum("balance__amount", default=0))["sum"]
    else:
        amounts = [
            amount for ids in _batches(idle, GUESTS_AT_ONCE) for amount in _forget(idle, ids)
        ]
        guests, chips = len(amounts), sum(amounts)

    def remove(rows: QuerySet[Any]) -> int:
        if dry_run:
            return rows.count()
        return sum(rows.filter(pk__in=ids).delete()[0] for ids in _batches(rows, ROWS_AT_ONCE))

    messages = remove(ChatMessage.objects.filter(Q(at__lt=now - chat_age) | Q(player__in=gone)))
    # The log repeats every name and message, so it is kept no longer than either.
    log_entries = remove(LogEntry.objects.filter(at__lt=to_ms(now - min(chat_age, guest_age))))
    sessions = remove(Session.objects.filter(expire_date__lt=now))
    sessions += sum(map(remove, _sessions_of(gone, now)))
    return Pruned(guests, chips, messages, log_entries, sessions)


def _idle_guests(since: datetime) -> QuerySet[Player]:
    """Those who have not visited, played or spoken, and whom no table needs."""
    player = OuterRef("pk")
    return (
        Player.objects.filter(is_guest=True, is_bot=False, is_staff=False, date_joined__lt=since)
        .exclude(username__startswith=PRUNED)
        .exclude(last_login__gte=since)
        .exclude(Exists(Seat.objects.filter(player=player)))
        .exclude(Exists(Table.objects.filter(~FOR_PRACTICE, host=player, is_open=True)))
        .exclude(Exists(Tournament.objects.filter(UNFINISHED, host=player)))
        .exclude(Exists(Tournament.objects.filter(UNFINISHED, entrants__player=player)))
        .exclude(Exists(LedgerEntry.objects.filter(player=player, at__gte=since)))
        .exclude(Exists(ChatMessage.objects.filter(player=player, at__gte=since)))
    )


def _forget(idle: QuerySet[Player], ids: list[int]) -> list[int]:
    """Prune those of these guests who are idle still, and give what each of them held."""
    with transaction.atomic():
        # Signing up or hosting waits for the first lock, and sitting down for the second.
        list(Player.objects.select_for_update(no_key=True).filter(pk__in=ids).order_by("pk"))
        balances = Balance.objects.select_for_update().filter(player__in=ids).order_by("pk")
        amounts = dict(balances.values_list("player", "amount"))
        ids = list(idle.filter(pk__in=ids).values_list("pk", flat=True))
        returned = [
            (None, Transfer(player, Account.BALANCE, Account.ISSUER, amount, "guest pruned"))
            for player in ids
            if (amount := amounts.get(player))
        ]
        write_ledger(returned, now_ms())
        close_practice_tables(ids, "Its guest was pruned")
        Player.objects.filter(pk__in=ids).update(
            username=Concat(models.Value(PRUNED), Cast("pk", models.CharField())),
            name="Former guest",
            is_active=False,
            last_login=None,
            sockets_revoked_at=timezone.now(),
        )
        # Whatever would have gone with the row, such as their record and their standings.
        for link in Player._meta.get_fields(include_hidden=True):
            if isinstance(link, models.ManyToOneRel) and link.on_delete is models.CASCADE:
                link.field.model._base_manager.filter(**{f"{link.field.name}__in": ids}).delete()
    return [amounts.get(player, 0) for player in ids]


def _sessions_of(players: QuerySet[Player], now: datetime) -> Iterator[QuerySet[Session]]:
    """A session names its player only inside its signed data, so each has to be read."""
    ids = set(map(str, players.values_list("pk", flat=True)))
    current = Session.objects.filter(expire_date__gte=now)
    for keys in _batches(current, ROWS_AT_ONCE) if ids else ():
        sessions = current.filter(pk__in=keys)
        theirs = [found.pk for found in sessions if found.get_decoded().get(SESSION_KEY) in ids]
        yield current.filter(pk__in=theirs)


def _batches(rows: QuerySet[Any], size: int) -> Iterator[list[Any]]:
    """Their keys, found outside any transaction."""
    keys = rows.order_by("pk").values_list("pk", flat=True)
    batch = list(keys[:size])
    while batch:
        yield batch
        if batch := list(keys.filter(pk__gt=batch[-1])[:size]):
            time.sleep(REST_SECONDS)
