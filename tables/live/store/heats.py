"""The writer's side of a tournament's table: its orders, its closing and its repair."""

from itertools import chain

from msgspec.structs import replace

from tables.engine.blackjack.round import in_order_from
from tables.engine.chips import CHIP
from tables.engine.table.commands import Direct
from tables.engine.table.heat_state import Exit, Heat, Scorecard
from tables.engine.table.stored import ORDERS
from tables.models import LedgerEntry, Notice, Table, TournamentTable


def orders_for(table_id: int) -> Direct:
    return ORDERS.decode(TournamentTable.objects.get(pk=table_id).orders)


def note_closed(table_id: int) -> None:
    """The tournament moves on once all its tables have said so."""
    TournamentTable.objects.filter(pk=table_id).update(closed=True)
    Notice.objects.filter(table=table_id).delete()


def heat_from_rounds(table: Table) -> Heat:
    """For a table whose state cannot be read."""
    orders, closed = orders_for(table.pk), table.in_tournament.closed
    known_as = _ids_at(table, orders)
    fresh = Scorecard((orders.terms.chips,))
    heat = Heat(terms=orders.terms, cards=dict.fromkeys(known_as.values(), fresh))
    seated = dict(table.seat_rows.values_list("player", "number"))
    for round_ in table.rounds.order_by("number"):
        record, button = round_.record, round_.record.first_seat
        if not record.result.void:
            seats = tuple(replace(s, player=known_as[s.player]) for s in record.result.seats)
            heat = heat.with_round(replace(record.result, seats=seats), record.ended_at)
            button += 1
        heat = replace(heat, button=next(iter(in_order_from(button, seated.values())), button))
    for player, card in heat.cards.items():
        if card.chips < table.rules.min_bet * CHIP:
            heat = heat.with_card(player, replace(card, exit=Exit.SHORT))
        elif player not in seated and (not closed or card.last_round < heat.played):
            heat = heat.with_card(player, replace(card, exit=Exit.LEFT))
    return heat


def _ids_at(table: Table, orders: Direct) -> dict[int, int]:
    """For each id that has been given chips there, the last one that its person had there."""
    people = [(*contestant.formerly, contestant.player) for contestant in orders.field]
    issued = LedgerEntry.objects.filter(player__in=chain(*people), table=table, source="issuer")
    given_chips = set(issued.values_list("player", flat=True))
    known_as: dict[int, int] = {}
    for ids in people:
        used = [each for each in ids if each in given_chips]
        known_as |= dict.fromkeys(used, used[-1])
    return known_as
