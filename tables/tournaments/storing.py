"""Every change to a tournament is one transaction, made here.

It locks the tournament and then the tables of its stage, so that none of them changes meanwhile. It
never edits a table: it stores an assignment, which the writer carries out before the next command.
"""

from collections.abc import Callable, Mapping

from django.db import transaction
from django.db.models import F
from msgspec.structs import replace

from tables.accounts.models import Player
from tables.accounts.names import left_to_right, tell_apart
from tables.engine.default_names import WAITING_ROOM, hosts_tournament, tournament_table
from tables.engine.formats import Unreadable
from tables.engine.table.commands import Assignment
from tables.engine.table.scoresheet import StageFormat
from tables.engine.table.state import TableKind
from tables.engine.table.stored import ASSIGNMENTS, STATES
from tables.engine.text import Fact
from tables.engine.tournament import stages
from tables.engine.tournament.assignments import assignment_for
from tables.engine.tournament.reports import Reports, TableReport
from tables.engine.tournament.result import final_standings
from tables.engine.tournament.state import TournamentState
from tables.engine.tournament.stored import TOURNAMENTS
from tables.live.models.state import LiveState
from tables.live.models.table import Table, new_slug
from tables.live.models.timestamps import now_ms
from tables.live.models.titled import name_columns
from tables.live.store import sql
from tables.live.store.scoresheets import rebuild_scoresheet
from tables.tournaments import signals
from tables.tournaments.models import Entrant, Tournament, TournamentTable

# The clock opens a big field's tables a few at a time, so that other tables get their turn.
# static/tournaments/page.js sends each phone to its table at the same pace.
BETWEEN_OPENINGS_MS = 100

# Given the tournament's locked row, its state, its tables' reports and the time.
Change = Callable[[Tournament, TournamentState, Reports, int], TournamentState]


def change(tournament_id: int, decide: Change, *, renamed: bool = False) -> None:
    """`decide` may raise a `Refusal`, and may change the row's host and `started_from`."""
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
        _assign_tables(row, after, tables, now)
        if after.progress is not before.progress:
            Table.objects.filter(pk__in=[table.pk for table in tables.values()]).update(
                is_open=False
            )
        Tournament.objects.filter(pk=row.pk).update(
            state=TOURNAMENTS.encode(after),
            revision=F("revision") + 1,
            status=after.status.value,
            due_at=stages.due_at(after),
            host=row.host_id,
            started_from="" if after.is_finished else row.started_from,
            host_here_until=row.host_here_until if row.host_id == host else now,
        )
        if after.progress is not before.progress:  # the last one's page says how this one stands
            Tournament.objects.filter(next=row).update(revision=F("revision") + 1)
        if after.is_finished:
            _save_places(row, after)
            if before.is_finished:
                signals.amended.send(Tournament, tournament=row, before=before, after=after)
            else:
                signals.finished.send(Tournament, tournament=row, state=after)


@transaction.atomic
def retitle(tournament_id: int, if_named_by: int) -> None:
    """Name it after its present host, since its name may hold that of a host who was removed."""
    named = Tournament.objects.filter(pk=tournament_id, named_by=if_named_by)
    if row := named.select_for_update(no_key=True).first():
        rename(row, usual_name(row.host), named_by=row.host_id)


@transaction.atomic
def rename(row: Tournament, name: str, named_by: int | None) -> None:
    """With its tables."""
    Tournament.objects.filter(pk=row.pk).update(**name_columns(name), named_by=named_by)
    for each in TournamentTable.objects.filter(tournament=row):
        renamed = tournament_table(name, each.number, each.is_final)
        Table.objects.filter(pk=each.pk).update(**name_columns(renamed))
    change(row.pk, lambda _, state, reports, now: state, renamed=True)


def usual_name(host: Player) -> Fact:
    return hosts_tournament(left_to_right(host.name))


def tables_in_play(tournament_id: int, state: TournamentState) -> dict[int, TournamentTable]:
    """By number."""
    if not state.is_running:
        return {}
    rows = TournamentTable.objects.filter(
        tournament=tournament_id, number__in=[table.number for table in state.tables]
    )
    return {row.number: row for row in rows}


def reports_of(tables: Mapping[int, TournamentTable]) -> dict[int, TableReport]:
    numbers = {table.pk: number for number, table in tables.items()}
    states = LiveState.objects.filter(pk__in=numbers).values_list("pk", "revision", "state")
    return {
        numbers[pk]: _report(pk, text) if revision else TableReport()
        for pk, revision, text in states
    }


def names_in(tournament_id: int) -> dict[int, str]:
    entered = Player.objects.filter(entries__tournament=tournament_id)
    return tell_apart(entered.values_list("pk", "name"))


def _report(table_id: int, text: str) -> TableReport:
    try:
        return TableReport.of(STATES.decode(text))
    except Unreadable:  # it plays no more until it is mended, but its rounds still count
        table = Table.objects.get(pk=table_id)
        sheet, closed = rebuild_scoresheet(table), table.in_tournament.closed
        return TableReport(
            scorecards=sheet.scorecards, shown_at=sheet.shown_at, decided=True, closed=closed
        )


def _save_entrants(row: Tournament, before: TournamentState, after: TournamentState) -> None:
    if gone := before.entries.keys() - after.entries.keys():
        row.entrants.filter(player__in=gone).delete()
    come = after.entries.keys() - before.entries.keys()
    Entrant.objects.bulk_create([Entrant(tournament=row, player_id=player) for player in come])


def _save_places(row: Tournament, state: TournamentState) -> None:
    """Again after each change, since its host can still remove someone."""
    places = {each.player: each.place for each in final_standings(state)}
    entrants = list(row.entrants.all())
    for entrant in entrants:
        entrant.place = places.get(entrant.player_id)
    Entrant.objects.bulk_update(entrants, ["place"])


def _assign_tables(
    row: Tournament, state: TournamentState, tables: Mapping[int, TournamentTable], now: int
) -> None:
    if not state.stages:
        return
    names = names_in(row.pk)
    new, changed = [], []
    for drawn in state.tables:
        assignment = assignment_for(state, drawn, row.slug, names)
        title = tournament_table(row.title, drawn.number, drawn is state.final)
        text = ASSIGNMENTS.encode(replace(assignment, title=title))
        table = tables.get(drawn.number)
        if table is None and state.is_running:
            place = {"number": drawn.number, "is_final": drawn is state.final}
            new.append(TournamentTable(tournament=row, assignment=text, **place))
        elif table and not table.closed and table.assignment != text:
            table.assignment = text
            changed.append(table)
    TournamentTable.objects.bulk_update(changed, ["assignment"])
    LiveState.objects.filter(pk__in=[each.pk for each in changed]).update(
        reconfigure=True, due_at=0
    )
    _make_tables(row, new, now)


def make_waiting_room(row: Tournament) -> None:
    """A table that is assigned no rounds and no players, so it closes at once. Its chat works."""
    stage = StageFormat(final=False, rounds=0, chips=row.format.chips)
    nothing = Assignment(tournament=row.slug, stage=stage, players=(), button=0)
    room = TournamentTable(
        tournament=row, number=WAITING_ROOM, assignment=ASSIGNMENTS.encode(nothing), closed=True
    )
    table = _table(row, room)
    table.is_open = False
    table.save()
    room.table = table
    room.save()


def _make_tables(row: Tournament, new: list[TournamentTable], now: int) -> None:
    """In three statements however many there are, since on SQLite all play waits meanwhile."""
    tables = Table.objects.bulk_create([_table(row, each) for each in new])
    LiveState.objects.bulk_create(
        LiveState(table=table, reconfigure=True, due_at=now + index * BETWEEN_OPENINGS_MS)
        for index, table in enumerate(tables)
    )
    for table, each in zip(tables, new, strict=True):
        each.table = table
    TournamentTable.objects.bulk_create(new)


def _table(row: Tournament, new: TournamentTable) -> Table:
    table = Table(
        **name_columns(tournament_table(row.title, new.number, new.is_final)),
        slug=new_slug(),
        kind=TableKind.TOURNAMENT.value,
        pace=row.pace,
        chat=row.chat,
        coach=False,
    )
    table.rules = row.rules
    return table
