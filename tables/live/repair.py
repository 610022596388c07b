"""Voiding a round, even at a table whose stored state is past using."""

import logging
import os

import msgspec
from django.db import connection, transaction
from django.db.models import Max

from tables.engine.blackjack import events, seating, shoes
from tables.engine.blackjack.commands import VoidRound
from tables.engine.blackjack.refusal import Refusal
from tables.engine.blackjack.results import RoundResult
from tables.engine.blackjack.state import CommittedShoe, RetireReason, Seat, State
from tables.engine.blackjack.step import Step
from tables.engine.cards import parse_cards
from tables.engine.chips import Account
from tables.engine.shoe import Shoe
from tables.live import protocol, records
from tables.live.moments import now_ms
from tables.live.protocol import Trouble
from tables.live.writer import writer
from tables.models import LedgerEntry, LiveState, LogEntry, Table
from tables.models.holdings import holdings
from tables.models.live import encode_state

logger = logging.getLogger(__name__)

# No one version asks this many questions, so no old answer can fit a rebuilt table's.
DECISIONS_PER_VERSION = 100


def void_round(table_id: int, reason: str) -> None:
    """Return every stake, and mend the table if it is damaged. Never call it in a transaction.

    Raises `Refusal` if the table is sound and has no round, or if the room cannot save.
    """
    if not LiveState.objects.filter(pk=table_id, damaged=True).exists():
        try:
            writer.submit(table_id, VoidRound(reason)).result()
            return
        except Refusal as refusal:
            if refusal.code not in (Trouble.TABLE_DAMAGED, Trouble.INTERNAL):
                raise
    _rebuild(table_id, reason)
    logger.info("Table %s was rebuilt from its seats and the ledger.", table_id)


@transaction.atomic
def _rebuild(table_id: int, reason: str) -> None:
    """Make a new state from the other rows alone: nothing in the old one can be trusted."""
    live = LiveState.objects.select_for_update().defer("state").get(pk=table_id)
    table, now = live.table, now_ms()
    log = LogEntry.objects.filter(table=table)
    version = max(live.version, log.aggregate(last=Max("version"))["last"] or 0) + 1
    voided = _last_round(table) + 1
    seats = list(table.seats.select_related("player"))
    chips = holdings(LedgerEntry.objects.filter(player__in=[seat.player_id for seat in seats]))
    before = State(
        version=version,
        rules=table.rules,
        options=table.options,
        shoe=_live_shoe(table),
        round_number=voided,
        decision=version * DECISIONS_PER_VERSION,
        seats={
            seat.number: Seat(
                number=seat.number,
                player=seat.player_id,
                name=seat.player.name,
                bot=seat.player.is_bot,
                stack=chips[seat.player_id][Account.STACK],
                idle_since=now,
            )
            for seat in seats
        },
    )

    step = Step(before, now, os.urandom(shoes.SEED_BYTES))
    for seat in seats:
        stake = chips[seat.player_id][Account.STAKE]
        step.move(seat.number, Account.STAKE, Account.STACK, stake, "round void")
    step.emit(events.RoundEnded(voided, reason))
    result = RoundResult(round=voided, dealer=(), dealer_total=0, seats=(), void=reason)
    step.update(round_number=voided + 1, last=result)
    seating.fit_seats(step)
    shoes.retire_shoe(step, RetireReason.ROUND_VOID)
    _keep(live, before, step)


def _last_round(table: Table) -> int:
    """A round that an earlier repair voided has no record, and is only in the log."""
    last: int = table.rounds.aggregate(last=Max("number"))["last"] or 0
    endings = LogEntry.objects.filter(table=table, events__contains='"type":"round_ended"')
    logged = endings.order_by("-version").values_list("events", flat=True).first() or "[]"
    ended = [e["round"] for e in msgspec.json.decode(logged) if e["type"] == "round_ended"]
    return max([last, *ended])


def _live_shoe(table: Table) -> CommittedShoe:
    row = table.shoes.order_by("-number").first()
    if row is None:  # the table never opened
        shoe = shoes.commit_shoe(1, table.rules, os.urandom(shoes.SEED_BYTES))
        records.keep_shoe(table.pk, shoe, now_ms())
        return shoe
    cards = parse_cards(row.cards)
    dealt = min(len(cards), 1)  # the burn card
    if round_ := table.rounds.filter(shoe_number=row.number).order_by("-number").first():
        dealt = round_.record.first_card + len(round_.record.cards)
    return CommittedShoe(
        number=row.number,
        decks=row.decks,
        cut=0,
        server_seed=bytes.fromhex(row.server_seed),
        commitment=row.commitment,
        player_seeds=None if row.player_seeds is None else tuple(row.player_seeds),
        shoe=Shoe(cards, dealt),
    )


def _keep(live: LiveState, before: State, step: Step) -> None:
    with connection.cursor() as cursor:
        records.keep(cursor, live.pk, before, step)
    LedgerEntry.objects.bulk_create(
        LedgerEntry(
            table_id=live.pk,
            player_id=transfer.player,
            source=transfer.source,
            target=transfer.target,
            amount=transfer.amount,
            reason=transfer.reason,
            round=transfer.round,
        )
        for transfer in step.transfers
    )
    LogEntry.objects.create(
        table_id=live.pk,
        version=step.state.version,
        at=step.now,
        format=events.EVENT_FORMAT,
        events=protocol.encode(step.events).decode(),
    )
    LiveState.objects.filter(pk=live.pk).update(
        state=encode_state(step.state),
        version=step.state.version,
        revision=live.revision + 1,
        written_at=step.now,
        damaged=False,
        # The clock's next visit sets the real deadline, and empties the table if it is closed.
        reconfigure=True,
        due_at=0,
    )
