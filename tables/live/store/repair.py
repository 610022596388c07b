"""Making a damaged table's state again from its other rows. Nothing in the old one is trusted."""

import os

from django.db.models import Max
from msgspec.structs import replace

from tables.chips.models import LedgerEntry
from tables.engine.blackjack.events import RoundEnded
from tables.engine.cards import parse_cards
from tables.engine.chips import Account
from tables.engine.formats import Unreadable
from tables.engine.shoe import Shoe
from tables.engine.table import shoes
from tables.engine.table.commands import Recover
from tables.engine.table.state import Backer, CommittedShoe, Player, Seat, State
from tables.history.models import Round
from tables.live.models.members import ids_of
from tables.live.models.state import LogEntry
from tables.live.models.table import Table
from tables.live.store.fans import net_won
from tables.live.store.ledger import account_totals
from tables.live.store.purses import rebuild_purses
from tables.live.store.save import save_shoe
from tables.live.store.scoresheets import rebuild_scoresheet

# The decision number is lost with the state. It grows by less than this with each version, so
# starting from this multiple of the version means that no old command can name a new decision.
DECISIONS_PER_VERSION = 100


def rebuild(table_id: int, command: Recover, now: int) -> tuple[State, Recover]:
    """The table with no round in play, and the command with the stakes that it must return."""
    table = Table.objects.select_related("live").defer("live__state").get(pk=table_id)
    logged = LogEntry.objects.filter(table=table).aggregate(last=Max("version"))["last"]
    version = max(table.live.version, logged or 0)
    rows = table.seat_rows.select_related("player")
    players = [row.player_id for row in rows]
    chips = account_totals(LedgerEntry.objects.filter(player__in=players, table=table))
    state = State(
        version=version,
        rules=table.rules,
        options=table.options,
        shoe=_live_shoe(table, now),
        round_number=unfinished_round(table_id),
        barred=frozenset(table.members.filter(removed=True).values_list("player", flat=True)),
        decision=(version + 1) * DECISIONS_PER_VERSION,
        seats={row.number: Seat(row.number, row.player_id) for row in rows if row.number},
        players={
            row.player_id: Player(
                id=row.player_id,
                name=row.player.name,
                seat=row.number,
                bot=row.player.is_bot,
                stack=chips[row.player_id][Account.STACK],
                idle_since=now,
            )
            for row in rows
            if row.number
        },
        backers={
            row.player_id: Backer(
                id=row.player_id,
                name=row.player.name,
                stack=chips[row.player_id][Account.STACK],
                away_since=now,
            )
            for row in rows
            if row.number is None
        },
    )
    if table.mode.keeps_stacks:
        state = replace(state, purses=rebuild_purses(table, state))
    if table.mode.assigned:
        sheet = rebuild_scoresheet(table)
        options = replace(state.options, open=not table.in_tournament.closed)
        fans = {
            id_: replace(fan, net=net_won(table.in_tournament.tournament_id, ids_of(id_)))
            for id_, fan in state.backers.items()
        }
        state = replace(state, options=options, scoresheet=sheet if sheet.scorecards else None)
        state = replace(state, backers=fans)
    stakes = {player: chips[player][Account.STAKE] for player in players}
    return state, replace(command, stakes=stakes)


def unfinished_round(table_id: int) -> int:
    """The number of the round in play, or of the next, found without the table's state."""
    recorded: int = Round.objects.filter(table=table_id).aggregate(last=Max("number"))["last"] or 0
    # A round that an earlier repair voided has no record, and is only in the log.
    endings = LogEntry.objects.filter(table=table_id, events__contains='"type":"round_ended"')
    entry = endings.order_by("-version").first()
    try:
        events = entry.decoded_events() if entry else []
    except Unreadable:  # whatever damaged the state may have reached the log too
        events = []
    return 1 + max([recorded, *(event.round for event in events if isinstance(event, RoundEnded))])


def _live_shoe(table: Table, now: int) -> CommittedShoe:
    row = table.shoes.order_by("-number").first()
    if row is None:  # the table never opened
        shoe = shoes.commit_shoe(1, table.rules, os.urandom(shoes.SEED_BYTES))
        save_shoe(table.pk, shoe, now)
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
        order=Shoe(cards, dealt),
    )
