"""The rows that only some steps change: seats, balances, shoes, rounds and chat."""

import msgspec
from django.db.backends.utils import CursorWrapper
from django.db.models import F

from tables.engine.blackjack.events import Said
from tables.engine.blackjack.results import RoundRecord
from tables.engine.blackjack.state import CommittedShoe, State
from tables.engine.blackjack.step import Step
from tables.engine.chips import Account
from tables.engine.shuffle import SHUFFLE_VERSION
from tables.live import sql
from tables.live.moments import to_datetime
from tables.models import Balance, ChatMessage, Round, Seat, Shoe


def keep(cursor: CursorWrapper, table_id: int, before: State, step: Step) -> None:
    for transfer in step.transfers:
        if Account.BALANCE in (transfer.source, transfer.target):
            change = transfer.amount if transfer.target is Account.BALANCE else -transfer.amount
            Balance.objects.filter(player=transfer.player).update(amount=F("amount") + change)
    _keep_seats(table_id, before, step.state)
    for shoe in step.shoes:
        keep_shoe(table_id, shoe, step.now)
    if step.record:
        _keep_round(cursor, table_id, step.record)
    for event in step.events:
        if isinstance(event, Said):
            ChatMessage.objects.create(
                table_id=table_id,
                version=step.state.version,
                player_id=event.player,
                name=event.name,
                text=event.text,
                reaction=event.reaction,
                at=to_datetime(event.at),
            )


def keep_shoe(table_id: int, shoe: CommittedShoe, now: int) -> None:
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
        cards=" ".join(shoe.shoe.cards),
        dealt_count=shoe.shoe.position if shoe.retired else 0,
        discards_reshuffled=shoe.discards_reshuffled,
        retired_at=to_datetime(now) if shoe.retired else None,
        retired_reason=shoe.retired or "",
        **({"player_seeds": shoe.player_seeds} if shoe.shuffled else {}),
    )


def _keep_seats(table_id: int, before: State, after: State) -> None:
    were = {seat.player: number for number, seat in before.seats.items()}
    are = {seat.player: number for number, seat in after.seats.items()}
    if were == are:
        return
    if gone := were.keys() - are.keys():
        Seat.objects.filter(player__in=gone).delete()
    for player, number in are.items():
        if player not in were:
            Seat.objects.create(player_id=player, table_id=table_id, number=number)
        elif were[player] != number:
            Seat.objects.filter(player=player).update(number=number)


def _keep_round(cursor: CursorWrapper, table_id: int, record: RoundRecord) -> None:
    round_ = Round.objects.create(
        table_id=table_id,
        number=record.result.round,
        shoe_number=record.shoe,
        ended_at=to_datetime(record.ended_at),
        record_json=msgspec.json.encode(record).decode(),
    )
    seats = [(round_.pk, seat.player, seat.seat, seat.net) for seat in record.result.seats]
    sql.insert(cursor, sql.ROUND_SEATS, seats)
