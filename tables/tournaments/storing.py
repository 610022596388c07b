"""Every change to a tournament is one transaction, made here.

It locks the tournament and then the tables of its stage, so it sees them at rest. It never changes
their play: it leaves them orders, which the writer carries out before their next command.
"""

from collections.abc import Callable, Mapping

from django.db import transaction
from django.db.models import F

from casino.accounts.models import Player
from casino.accounts.names import tell_apart
from tables.engine.formats import Unreadable
from tables.engine.table.state import TableKind
from tables.engine.table.stored import ORDERS, STATES
from tables.engine.tournament import stages
from tables.engine.tournament.orders import orders
from tables.engine.tournament.state import TOURNAMENTS, Lineup, Report, Reports, State, Status
from tables.live.store import sql
from tables.live.store.heats import heat_from_rounds
from tables.models import Entrant, LiveState, Table, Tournament, TournamentTable
from tables.models.table import new_slug
from tables.models.timestamps import now_ms

# The clock opens a big field's tables a few at a time, so that other tables get their turn.
BETWEEN_OPENINGS_MS = 25

# Given the tournament's locked row, its state, its tables' reports and the time.
Change = Callable[[Tournament, State, Reports, int], State]


def change(tournament_id: int, decide: Change, *, renamed: bool = False) -> None:
    """`decide` may raise a `Refusal`, and may change the row's host."""
    with transaction.atomic():
        row = Tournament.objects.select_for_update(no_key=True).get(pk=tournament_id)
        before, host = TOURNAMENTS.decode(row.state), row.host_id
        tables = tables_in_play(row.pk, before)
        if tables:
            sql.lock_tables([table.pk for table in tables.values()])
        now = now_ms()
        after = decide(row, before, reports_of(tables), now)
        if after == before and row.host_id == host and not renamed:
            return
        _save_entrants(row, before, after)
        _direct_tables(row, after, tables, now)
        if after.stage is not before.stage:
            Table.objects.filter(pk__in=[table.pk for table in tables.values()]).update(
                is_open=False
            )
        Tournament.objects.filter(pk=row.pk).update(
            state=TOURNAMENTS.encode(after),
            revision=F("revision") + 1,
            status=after.status.value,
            due_at=stages.due_at(after),
            code=None if after.stage is Status.FINISHED else row.code,
            host=row.host_id,
        )


def tables_in_play(tournament_id: int, state: State) -> dict[int, TournamentTable]:
    """By number."""
    if not state.is_running:
        return {}
    rows = TournamentTable.objects.filter(tournament=tournament_id, is_final=bool(state.final))
    return {row.number: row for row in rows}


def reports_of(tables: Mapping[int, TournamentTable]) -> dict[int, Report]:
    numbers = {table.pk: number for number, table in tables.items()}
    states = LiveState.objects.filter(pk__in=numbers).values_list("pk", "revision", "state")
    return {
        numbers[pk]: _report(pk, text) if revision else Report() for pk, revision, text in states
    }


def names_in(tournament_id: int) -> dict[int, str]:
    entered = Player.objects.filter(entries__tournament=tournament_id)
    return tell_apart(entered.values_list("pk", "name"))


def _report(table_id: int, text: str) -> Report:
    try:
        return Report.of(STATES.decode(text))
    except Unreadable:  # it plays no more until it is mended, but its rounds still count
        table = Table.objects.get(pk=table_id)
        heat = heat_from_rounds(table)
        closed = table.in_tournament.closed
        return Report(cards=heat.cards, landings=heat.landings, decided=True, closed=closed)


def _save_entrants(row: Tournament, before: State, after: State) -> None:
    if gone := before.entries.keys() - after.entries.keys():
        row.entrants.filter(player__in=gone).delete()
    come = after.entries.keys() - before.entries.keys()
    Entrant.objects.bulk_create([Entrant(tournament=row, player_id=player) for player in come])


def _direct_tables(
    row: Tournament, state: State, tables: Mapping[int, TournamentTable], now: int
) -> None:
    if not state.lineups:
        return
    names = names_in(row.pk)
    new, changed = {}, []
    for lineup in state.latest_lineups:
        text, table = (
            ORDERS.encode(orders(state, lineup, row.slug, names)),
            tables.get(lineup.number),
        )
        if table is None and state.is_running:
            new[lineup] = text
        elif table and not table.closed and table.orders != text:
            table.orders = text
            changed.append(table)
    TournamentTable.objects.bulk_update(changed, ["orders"])
    LiveState.objects.filter(pk__in=[each.pk for each in changed]).update(
        reconfigure=True, due_at=0
    )
    _make_tables(row, new, now)


def _make_tables(row: Tournament, ordered: Mapping[Lineup, str], now: int) -> None:
    """In three statements however many there are, since on SQLite all play waits meanwhile."""
    tables = Table.objects.bulk_create([_table(row, lineup) for lineup in ordered])
    LiveState.objects.bulk_create(
        LiveState(table=table, reconfigure=True, due_at=now + index * BETWEEN_OPENINGS_MS)
        for index, table in enumerate(tables)
    )
    TournamentTable.objects.bulk_create(
        TournamentTable(
            table=table, tournament=row, number=lineup.number, is_final=lineup.final, orders=text
        )
        for table, (lineup, text) in zip(tables, ordered.items(), strict=True)
    )


def table_name(tournament: str, number: int, is_final: bool) -> str:
    part = "the final" if is_final else f"table {number}"
    room = (Table._meta.get_field("name").max_length or 0) - len(f", {part}")
    name = tournament if len(tournament) <= room else f"{tournament[: room - 1].rstrip()}…"
    return f"{name}, {part}"


def _table(row: Tournament, lineup: Lineup) -> Table:
    table = Table(
        name=table_name(row.name, lineup.number, lineup.final),
        slug=new_slug(),
        kind=TableKind.TOURNAMENT.value,
        pace=row.pace,
        chat=row.chat,
        coach=False,
    )
    table.rules = row.rules
    return table
