"""What the ledger says of the stacks that friends' tables keep."""

from django.db.models import Q, QuerySet
from msgspec.structs import replace

from tables.chips.models import CHIPS_APART, LedgerEntry
from tables.clubs.models import tables_of_the_same_night
from tables.engine.chips import Account
from tables.engine.table.backers import BET_BEHIND
from tables.engine.table.betting import BET
from tables.engine.table.purses import REFILL, SIGNED_IN, STARTING_STACK
from tables.engine.table.state import Purse, State
from tables.live.models.table import AMONG_FRIENDS, Table
from tables.live.store.ledger import account_totals


def tables_keeping_a_stack(player: int) -> QuerySet[Table]:
    issued = LedgerEntry.objects.filter(player=player, source=Account.ISSUER.value)
    return Table.objects.filter(AMONG_FRIENDS, pk__in=issued.values("table"))


def rebuild_purses(table: Table, state: State) -> dict[int, Purse]:
    tables = [table.pk, *tables_of_the_same_night(table.pk)]
    entries = LedgerEntry.objects.filter(CHIPS_APART, table__in=tables, player__is_bot=False)
    with_issuer = entries.filter(Q(source=Account.ISSUER.value) | Q(target=Account.ISSUER.value))
    purses: dict[int, Purse] = {}
    kept_at: dict[int, int | None] = {}  # by player: the table that last gave them chips
    guest = 0  # a guest's entry for signing in comes just before their account's
    for entry in with_issuer.select_related("player").order_by("pk"):
        player, name, issued = entry.player_id, entry.player.name, entry.source == Account.ISSUER
        purse = purses.get(player) or Purse(player, name)
        if issued:
            kept_at[player] = entry.table_id
        if entry.reason == STARTING_STACK:
            change = entry.amount if issued else -entry.amount
            purses[player] = replace(purse, start=purse.start + change)
        elif entry.reason == REFILL:
            refilled = purse.refilled + entry.amount
            purses[player] = replace(purse, refills=purse.refills + 1, refilled=refilled)
        elif entry.reason == SIGNED_IN and not issued:
            guest = player
        elif entry.reason == SIGNED_IN and guest in purses:
            purses[player] = replace(purses.pop(guest), player=player, name=name)
    chips = account_totals(entries.filter(table=table))
    backed, bet = (
        set(entries.filter(reason=reason).values_list("player", flat=True).distinct())
        for reason in (BET_BEHIND, BET)
    )
    never_sat = (backed | state.backers.keys()) - bet - state.players.keys()
    return {
        player: replace(
            purse,
            kept=0 if state.stakeholder(player) else chips[player][Account.STACK],
            has_sat=player not in never_sat,
        )
        for player, purse in purses.items()
        if kept_at.get(player) == table.pk
    }
