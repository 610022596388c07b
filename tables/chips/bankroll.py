"""All the chips that a player has, wherever they are."""

from contextlib import suppress
from typing import NamedTuple

from tables.chips.models import Balance
from tables.engine.formats import Unreadable
from tables.engine.table.stored import STATES
from tables.engine.table.view import SeatView
from tables.live.models.state import Seat
from tables.live.models.table import Table

# What to `select_related` on a player, so that `bankroll_in` needs no query.
BANKROLL_RELATIONS = ("balance", "seat__table__live")


class Bankroll(NamedTuple):
    balance: int
    table: Table | None = None
    stack: int = 0
    staked: int = 0
    arriving: int = 0  # granted during a round, after which it joins the stack
    known: bool = True  # False at a damaged table, whose stacks cannot be read
    behind: bool = False  # they are a backer at `table`, and have no seat

    @property
    def total(self) -> int:
        return self.balance + self.stack + self.staked + self.arriving


def bankroll_of(player_id: int) -> Bankroll:
    # One query, so that chips on their way to or from a seat are counted once.
    balances = Balance.objects.select_related("player__seat__table__live")
    balance = balances.get(player=player_id)
    return bankroll_in(balance, getattr(balance.player, "seat", None))


def bankroll_in(balance: Balance, seat: Seat | None) -> Bankroll:
    if seat is None:
        return Bankroll(balance.amount)
    behind = seat.number is None
    with suppress(Unreadable):
        state = STATES.decode(seat.table.live.state)
        if state.stakeholder(seat.player_id):
            return Bankroll(
                balance.amount, seat.table, *state.chips_of(seat.player_id), behind=behind
            )
    return Bankroll(balance.amount, seat.table, known=False, behind=behind)


def staked(seat: SeatView) -> int:
    if seat.bet is None:
        return 0
    main = sum(hand.stake for hand in seat.hands) or seat.bet.amount
    return main + seat.insurance + sum(seat.bet.side_bets.values())
