"""Erasing a player. Their row stays, with nothing of theirs in it, for the ledger and the rounds.

`begin` shuts them out in one transaction. `finish` does the rest, and is safe to repeat.
"""

from collections.abc import Collection
from contextlib import suppress
from datetime import timedelta

from django.contrib.auth.hashers import make_password
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from tables.accounts.browsers import sessions_of
from tables.accounts.first_admin import lock_admin_role
from tables.accounts.models import ERASED, PRUNED, CarryLink, Erasure, Player
from tables.chips.models import Balance
from tables.clubs import members as club_members
from tables.engine.chips import Account, Transfer
from tables.engine.default_names import FORMER_GUEST, FORMER_PLAYER
from tables.engine.refusal import ErrorCode, Refusal
from tables.engine.table.commands import Command, Leave, Rename, Unsay
from tables.engine.table.scoresheet import Exit
from tables.engine.text import Text, msg
from tables.live.models.chat import ChatMessage
from tables.live.models.members import ids_of
from tables.live.models.state import LiveState, Seat, tables_seating
from tables.live.models.timestamps import now_ms, to_ms
from tables.live.store.ledger import write_ledger
from tables.live.store.writer import Writer
from tables.players import batches, hosts
from tables.players.holdings import HOLDINGS
from tables.players.scrubbing import scrub_records, scrub_states
from tables.players.traces import Traces
from tables.room.models.settings import RoomSettings
from tables.tournaments.changes import part_with

ERASED_CHIPS = "player erased"  # the ledger's reason
LINES_ON_SCREEN = 100  # of chat, at most
PRESUMED_INTERRUPTED_AFTER = timedelta(minutes=10)


def why_not(player: Player) -> Text | str | None:
    """Only an admin can meet the one that is not translated."""
    if player.is_bot:
        return "A bot cannot be erased. It is not a person."
    if player.is_former:
        return msg("That player has already been erased.")
    other_admins = Player.objects.filter(is_superuser=True, is_active=True).exclude(pk=player.pk)
    if player.is_superuser and not other_admins.exists():
        return msg("The room’s only admin cannot be erased. Make someone else an admin first.")
    return None


def erase(writer: Writer, player: Player) -> None:
    """With the guests that they were before. It may raise `Refusal`, and waits for the writer."""
    with transaction.atomic():
        lock_admin_role()  # or two admins could erase each other
        player = Player.objects.select_for_update(no_key=True).get(pk=player.pk)
        if reason := why_not(player):
            raise Refusal(ErrorCode.NOT_ALLOWED, reason)
        if player.is_superuser:  # the next admin may become the owner, for whom nobody makes links
            RoomSettings.objects.filter(owner=player).update(owner=None)
            CarryLink.objects.filter(player__is_superuser=True).delete()
        players = ids_of(player.pk)
        begin(players)
    finish(Erasure.objects.filter(player__in=players), writer)


def begin(players: Collection[int], *, pruned: bool = False) -> int:
    """Gives the chips that they held. Call it in a transaction."""
    for player in Player.objects.filter(pk__in=players).order_by("pk"):
        names = [player.name, *([player.username] if player.is_registered else [])]
        Erasure.objects.get_or_create(player=player, defaults={"names": names})
        Player.objects.filter(pk=player.pk).update(
            username=f"{PRUNED if pruned else ERASED}{player.pk}",
            name=FORMER_GUEST if pruned else FORMER_PLAYER,
            password=make_password(None),
            email="",
            emblem_shape="",
            emblem_colour="",
            is_active=False,
            is_staff=False,
            is_superuser=False,
            last_login=None,
            sockets_revoked_at=timezone.now(),
        )
    return _return_chips(players, "guest pruned" if pruned else ERASED_CHIPS)


@transaction.atomic
def _return_chips(players: Collection[int], reason: str) -> int:
    held = Balance.objects.select_for_update().filter(player__in=players, amount__gt=0)
    transfers = [
        (None, Transfer(player, Account.BALANCE, Account.ISSUER, amount, reason))
        for player, amount in held.order_by("pk").values_list("player", "amount")
    ]
    write_ledger(transfers, now_ms())
    return sum(transfer.amount for _, transfer in transfers)


def finish(erasures: QuerySet[Erasure], writer: Writer | None = None) -> None:
    """Never call it in a transaction. Guests who are long gone need no writer."""
    if not (begun := list(erasures.select_related("player"))):
        return
    traces = Traces(begun)
    players = traces.players
    hosts.close_practice_tables(players, "Its player is gone")
    for erasure in begun:
        hosts.replace_host_everywhere(erasure.player)
        part_with(erasure.player_id, Exit.LEFT)
        club_members.part_with(erasure.player_id)
    named_at = scrub_states(traces)
    if writer:
        _tell_tables(writer, traces, named_at)
    scrub_records(traces)
    is_in_a_round = Seat.objects.filter(player__in=players).exists()
    _return_chips(players, ERASED_CHIPS)  # those that were in their stack
    for holding in HOLDINGS:
        if not holding.stays:
            batches.delete(holding.rows_of(players))
    batches.delete(Session.objects.filter(pk__in=[each.pk for each in sessions_of(players)]))
    done = Erasure.objects.filter(player__in=players)
    if is_in_a_round:  # their stack is returned after it, so there is that much left to do
        done.update(names=[], began_at=timezone.now())
    else:
        done.delete()


def finish_left_over(writer: Writer) -> None:
    """After a process died, or a last hand was paid, or an earlier release pruned guests."""
    begun = Erasure.objects.filter(began_at__lt=timezone.now() - PRESUMED_INTERRUPTED_AFTER)
    for players in batches.batches(begun):
        finish(begun.filter(pk__in=players), writer)


def _tell_tables(writer: Writer, traces: Traces, named_at: set[int]) -> None:
    """Free their seats and places in line, and take their names and chat off open pages."""
    commands: list[tuple[int, Command]] = []
    in_use = set(LiveState.objects.filter(due_at__isnull=False).values_list("pk", flat=True))
    for table in in_use & traces.tables:
        on_screen = ChatMessage.objects.filter(table=table).order_by("-version")[:LINES_ON_SCREEN]
        commands += [
            (table, Unsay(message.player_id, to_ms(message.at)))
            for message in on_screen
            if message.player_id in traces.new_names or traces.mentions.are_in(message.text)
        ]
    for player, name in traces.new_names.items():
        if name == FORMER_PLAYER:  # a pruned guest is at no table
            for table in {*tables_seating(player), *(in_use & named_at)}:
                commands += [(table, Rename(player, name)), (table, Leave(player))]
    for answer in [writer.submit(table, command) for table, command in commands]:
        with suppress(Refusal):  # they are not there, or else the seat is freed later, as idle
            answer.result()
