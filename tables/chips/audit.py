"""The ledger, checked against everything else that counts chips."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from django.db import connection
from django.db.models import Q, Sum

from tables.accounts.models import Player
from tables.chips.models import AT_TABLE_APART, CHIPS_APART, ROUND_APART, Balance, LedgerEntry
from tables.engine.chips import Account
from tables.engine.formats import Unreadable
from tables.engine.table.stored import STATES
from tables.engine.text import chips
from tables.history.models import Round, RoundSeat
from tables.live.models.state import LiveState, Seat, SeatApart
from tables.live.store.ledger import AccountTotals, account_totals

_BEHIND = 0  # in place of a seat's number
_WORDS = {
    Account.BALANCE: "balance is",
    Account.STACK: "stack at the table is",
    Account.STAKE: "stake at the table is",
    Account.HOUSE: "rounds gave the house",
}


@dataclass
class Findings:
    entries: int
    # The issuer's total is from the ledger. The rest are counted from balances, tables and rounds.
    totals: Counter[str] = field(default_factory=Counter)
    apart: Counter[str] = field(default_factory=Counter)  # the same, for chips apart from balances
    differences: list[str] = field(default_factory=list)


def audit_chips() -> Findings:
    """Chips that are apart from balances are counted by themselves, so that none can cross."""
    with _one_snapshot():
        findings = Findings(LedgerEntry.objects.count())
        findings.differences += _audit(findings.totals, apart=False)
        findings.differences += (
            f"Apart from balances: {each}" for each in _audit(findings.apart, apart=True)
        )
    return findings


def _audit(totals: Counter[str], apart: bool) -> Iterator[str]:
    """Add these chips up in `totals`, and say what differs."""
    here, entries, rounds = (
        each if apart else ~each for each in (AT_TABLE_APART, CHIPS_APART, ROUND_APART)
    )
    ledger = account_totals(LedgerEntry.objects.filter(entries))
    counted: AccountTotals = defaultdict(Counter)
    for player, amount in () if apart else Balance.objects.values_list("player", "amount"):
        counted[player][Account.BALANCE] = amount
    played = RoundSeat.objects.filter(round__in=Round.objects.filter(rounds))
    for player, net in played.order_by().values_list("player").annotate(Sum("net")):
        counted[player][Account.HOUSE] = -int(net)
    yield from _count_tables(counted, here, SeatApart if apart else Seat)
    for player in sorted(ledger.keys() | counted.keys()):
        yield from _compare(player, counted[player], ledger[player])
        totals.update(counted[player])
        totals[Account.ISSUER] -= ledger[player][Account.ISSUER]
    issued, held = totals[Account.ISSUER], sum(totals[account] for account in _WORDS)
    if issued != held:
        yield f"{chips(issued)} chips were issued, but {chips(held)} can be found."


@contextmanager
def _one_snapshot() -> Iterator[None]:
    """Read from one snapshot while play goes on. On SQLite, `atomic` would take the write lock."""
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("BEGIN DEFERRED")
        else:
            cursor.execute("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
            cursor.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def _count_tables(counted: AccountTotals, here: Q, seats: type[Seat | SeatApart]) -> Iterator[str]:
    """Add the chips on every table to `counted`, and say where a table and its seats disagree."""
    on_record: defaultdict[int, set[tuple[int, int]]] = defaultdict(set)
    for table_id, number, player in seats.objects.values_list("table", "number", "player"):
        on_record[table_id].add((number or _BEHIND, player))
    opened = LiveState.objects.filter(here).exclude(revision=0).order_by("pk")
    for table_id, name, text in opened.values_list("pk", "table__name", "state"):
        table = f"Table {table_id} ({name})"
        try:
            state = STATES.decode(text)
        except Unreadable as error:
            yield f"{table} cannot be counted: {error}. Void its round in the admin to mend it."
            ledger = account_totals(LedgerEntry.objects.filter(table=table_id))
            for player in ledger:
                for account in (Account.STACK, Account.STAKE):
                    counted[player][account] += ledger[player][account]
            continue
        # The round may hold the chips of a guest who has since signed in.
        for player in {
            *state.players,
            *state.backers,
            *(state.round.stacks if state.round else ()),
        }:
            held = state.chips_of(player)
            counted[player][Account.STACK] += held.stack + held.arriving
            counted[player][Account.STAKE] += held.staked
        for purse in state.purses.values():
            counted[purse.player][Account.STACK] += purse.kept
        sitting = {(player.seat, player.id) for player in state.players.values()}
        sitting |= {(_BEHIND, backer) for backer in state.backers}
        for number, player in sorted(sitting - on_record[table_id]):
            yield f"{table}: {_who(player)} is {_where(number)}, which is not on record."
        for number, player in sorted(on_record[table_id] - sitting):
            yield f"{table}: {_who(player)} is on record {_where(number)}, but is not in it."


def _where(number: int) -> str:
    return "in the list of backers" if number == _BEHIND else f"in seat {number}"


def _compare(player: int, counted: Counter[str], ledger: Counter[str]) -> Iterator[str]:
    for account, words in _WORDS.items():
        if difference := counted[account] - ledger[account]:
            yield (
                f"For {_who(player)}, the {words} {chips(counted[account])},"
                f" but the ledger says {chips(ledger[account])}"
                f" ({chips(difference, signed=True)})."
            )
    for unknown in sorted(ledger.keys() - set(Account)):
        yield f"For {_who(player)}, the ledger names an unknown account, {unknown!r}."


def _who(player: int) -> str:
    name = Player.objects.filter(pk=player).values_list("name", flat=True).first()
    return f"player {player} ({name or 'unknown'})"
