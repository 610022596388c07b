"""Clearing out what a room no longer needs, a little at a time so that play goes on.

A guest is pruned by erasing them.
"""

import time
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet, Sum
from django.utils import timezone

from tables.accounts.models import FORMER_PLAYERS, PRUNED, Erasure, Player
from tables.chips.models import Balance, LedgerEntry
from tables.clubs.models import ClubMember, Membership
from tables.live.models.chat import ChatMessage
from tables.live.models.members import FormerGuest
from tables.live.models.state import Seat
from tables.live.models.table import FOR_PRACTICE, Table
from tables.live.store.trimming import trim_some
from tables.players import batches, erasing
from tables.tournaments.models import UNFINISHED, Tournament

GUESTS_AT_ONCE = 20


class Pruned(NamedTuple):
    guests: int
    chips: int
    messages: int


def prune(guest_age: timedelta, chat_age: timedelta, *, dry_run: bool = False) -> Pruned:
    now = timezone.now()
    idle = _idle_guests(since=now - guest_age)
    unfinished = Erasure.objects.filter(player__username__startswith=PRUNED)
    if dry_run:
        going = _with_former_guests(list(idle.values_list("pk", flat=True)))
        balances = Balance.objects.filter(player__in=going)
        guests, chips = idle.count(), balances.aggregate(sum=Sum("amount", default=0))["sum"]
    else:
        going, guests, chips = [], 0, 0
        for ids in batches.batches(idle, GUESTS_AT_ONCE):
            count, held = _retire(idle, ids)
            guests, chips = guests + count, chips + held
            time.sleep(batches.REST_SECONDS)
    gone = [*going, *unfinished.values_list("pk", flat=True)]
    old_chat = ChatMessage.objects.filter(at__lt=now - chat_age).exclude(player__in=gone)
    messages = old_chat.count() + ChatMessage.objects.filter(player__in=gone).count()
    if not dry_run:
        batches.delete(old_chat)
        # The log repeats every name and message, and a room that is stopped does not trim it.
        while trim_some():
            time.sleep(batches.REST_SECONDS)
        for ids in batches.batches(unfinished):
            erasing.finish(unfinished.filter(pk__in=ids))
    return Pruned(guests, chips, messages)


def _idle_guests(since: datetime) -> QuerySet[Player]:
    """Those who have not visited, played or spoken, and whom no table or club needs."""
    player = OuterRef("pk")
    members = ClubMember.objects.filter(status=Membership.PRESENT, club__is_open=True)
    return (
        Player.objects.filter(is_guest=True, is_bot=False, is_staff=False, date_joined__lt=since)
        .exclude(FORMER_PLAYERS)
        .exclude(Exists(FormerGuest.objects.filter(guest=player)))  # they go with who they became
        .exclude(last_login__gte=since)
        .exclude(Exists(Seat.objects.filter(player=player)))
        .exclude(Exists(Table.objects.filter(~FOR_PRACTICE, host=player, is_open=True)))
        .exclude(Exists(Tournament.objects.filter(UNFINISHED, host=player)))
        .exclude(Exists(Tournament.objects.filter(UNFINISHED, entrants__player=player)))
        .exclude(Exists(members.filter(player=player)))
        .exclude(Exists(LedgerEntry.objects.filter(player=player, at__gte=since)))
        .exclude(Exists(ChatMessage.objects.filter(player=player, at__gte=since)))
    )


@transaction.atomic
def _retire(idle: QuerySet[Player], ids: list[int]) -> tuple[int, int]:
    """Begin to erase those of these guests who are idle still. Gives their number and chips."""
    # Signing up or hosting waits for the first lock, and sitting down for the second.
    list(Player.objects.select_for_update(no_key=True).filter(pk__in=ids).order_by("pk"))
    list(Balance.objects.select_for_update().filter(player__in=ids).order_by("pk"))
    ids = list(idle.filter(pk__in=ids).values_list("pk", flat=True))
    return len(ids), erasing.begin(_with_former_guests(ids), pruned=True)


def _with_former_guests(players: list[int]) -> list[int]:
    return [*players, *FormerGuest.objects.filter(player__in=players).values_list("pk", flat=True)]
