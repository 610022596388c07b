"""Saving what a command did: its events, ledger entries, seats, shoes, round and chat."""

from collections.abc import Sequence
from typing import Any

from tables.accounts.models import Player
from tables.accounts.names import isolate
from tables.engine.blackjack.results import RoundRecord
from tables.engine.chips import Account, Transfer
from tables.engine.events import Event
from tables.engine.shuffle import SHUFFLE_VERSION
from tables.engine.table.events import (
    Barred,
    NoticeGiven,
    NoticesDismissed,
    NoticeWithdrawn,
    Said,
    WasLetBack,
)
from tables.engine.table.state import CommittedShoe, NoticeKind, State
from tables.engine.table.step import Step
from tables.engine.table.stored import EVENTS, RECORDS
from tables.history.models import Shoe
from tables.live.encoding import as_stored, unworded
from tables.live.models.actions import record_action
from tables.live.models.chat import ChatMessage
from tables.live.models.members import Member, Notice
from tables.live.models.state import seat_model
from tables.live.models.table import Table
from tables.live.models.timestamps import to_datetime
from tables.live.store import sql
from tables.live.store.ledger import write_ledger
from tables.tournaments.models import TournamentTable

_KEPT_IN_ROWS = (Said, NoticeGiven, NoticeWithdrawn, NoticesDismissed, Barred, WasLetBack)


class StepSaver:
    """Saves one transaction's steps. The commonest rows wait for `flush`, to share a statement."""

    def __init__(self, now: int) -> None:
        self._now = now
        self._log: list[Sequence[Any]] = []
        self._transfers: list[tuple[int | None, Transfer]] = []

    def save_step(self, table_id: int, before: State, step: Step, receipt: str | None) -> bytes:
        """Every change to a table is saved here. Gives its events, unworded, for the frame."""
        events = unworded(step.events)
        entry = (table_id, step.state.version, step.now, receipt, EVENTS.number, as_stored(events))
        self._log.append(entry)
        self._transfers += [(table_id, transfer) for transfer in step.transfers]
        if any(transfer.change_to(Account.BALANCE) for transfer in step.transfers):
            self.flush()  # the next command may be a `Sit`, which reads the balance
        _save_seats(table_id, before, step.state)
        for shoe in step.shoes:
            save_shoe(table_id, shoe, step.now)
        if step.record:
            _save_round(table_id, step.record)
        for event in step.events:
            if isinstance(event, _KEPT_IN_ROWS):
                _save_event(table_id, step.state, event)
        if step.mode.assigned and before.options.open and not step.state.options.open:
            _report_closing(table_id)
        return events

    def flush(self) -> None:
        sql.insert(sql.LOG, self._log)
        write_ledger(self._transfers, self._now)
        self._log, self._transfers = [], []


def save_shoe(table_id: int, shoe: CommittedShoe, now: int) -> None:
    if not (shoe.shuffled or shoe.retired):
        Shoe.objects.create(
            table_id=table_id,
            number=shoe.number,
            shuffle_version=SHUFFLE_VERSION,
            decks=shoe.decks,
            commitment=shoe.commitment,
            server_seed=shoe.server_seed.hex(),
            committed_at=to_datetime(now),
        )
        return
    Shoe.objects.filter(table=table_id, number=shoe.number).update(
        cards=" ".join(shoe.order.cards),
        dealt_count=shoe.order.position if shoe.retired else 0,
        discards_reshuffled=shoe.discards_reshuffled,
        retired_at=to_datetime(now) if shoe.retired else None,
        retired_reason=shoe.retired or "",
        **({"player_seeds": shoe.player_seeds} if shoe.shuffled else {}),
    )


def _report_closing(table_id: int) -> None:
    """A tournament moves on once all its tables have closed."""
    TournamentTable.objects.filter(pk=table_id).update(closed=True)
    Notice.objects.filter(table=table_id).delete()


def _save_seats(table_id: int, before: State, after: State) -> None:
    were: dict[int, int | None] = {id_: player.seat for id_, player in before.players.items()}
    are: dict[int, int | None] = {id_: player.seat for id_, player in after.players.items()}
    if before.backers is not after.backers:
        were |= dict.fromkeys(before.backers)
        are |= dict.fromkeys(after.backers)
    if were == are:
        return
    rows = seat_model(after.options).objects.filter(table=table_id)
    if gone := were.keys() - are.keys():
        rows.filter(player__in=gone).delete()
    for player, number in are.items():
        if player not in were:
            rows.create(player_id=player, table_id=table_id, number=number)
            if player in before.purses:  # they are back, so the news of their lost seat is old
                Notice.objects.filter(
                    table=table_id, player=player, kind=NoticeKind.UNSEATED
                ).delete()
        elif were[player] != number:
            rows.filter(player=player).update(number=number)


def _save_round(table_id: int, record: RoundRecord) -> None:
    result, ended_at = record.result, sql.moment(record.ended_at)
    row = (table_id, result.round, record.shoe, ended_at, RECORDS.encode(record))
    round_id = sql.insert_one(sql.ROUNDS, row)
    rows = [(round_id, each.player, each.seat, each.net, False) for each in result.seats]
    rows += [(round_id, each.player, each.seat, each.net, True) for each in record.behind]
    sql.insert(sql.ROUND_SEATS, rows)
    sql.insert(sql.PLAYED_NAMES, record.names, "ON CONFLICT DO NOTHING")


def _save_event(table_id: int, state: State, event: Event) -> None:
    match event:
        case Said():
            _save_chat(table_id, state.version, event)
        case NoticeGiven(player, kind, text, at):
            Notice.objects.update_or_create(
                table_id=table_id, player_id=player, kind=kind, defaults={"text": text, "at": at}
            )
        case NoticeWithdrawn(player, kind):
            Notice.objects.filter(table=table_id, player=player, kind=kind).delete()
        case NoticesDismissed(player, up_to):
            Notice.objects.filter(table=table_id, player=player, at__lte=up_to).delete()
        case Barred(player) | WasLetBack(player):
            removed = {"removed": isinstance(event, Barred)}
            Member.objects.update_or_create(table_id=table_id, player_id=player, defaults=removed)
            _record_hosts_action(table_id, state.options.host, event)


def _record_hosts_action(table_id: int, host: int | None, event: Barred | WasLetBack) -> None:
    assert host is not None
    table, player = Table.objects.get(pk=table_id), Player.objects.get(pk=event.player)
    whom = f"{isolate(player.name)} #{player.pk}"
    done = f"removed {whom} from" if isinstance(event, Barred) else f"let {whom} back to"
    record_action(host, f"As its host, {done} {table.name}.", table, player)


def _save_chat(table_id: int, version: int, said: Said) -> None:
    ChatMessage.objects.create(
        table_id=table_id,
        version=version,
        player_id=said.player,
        name=said.name,
        text=said.text,
        reaction=said.reaction,
        at=to_datetime(said.at),
    )
