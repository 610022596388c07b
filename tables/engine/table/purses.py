"""Stacks that a table keeps for everyone who has sat there, and what each is up or down.

A kept stack stays in its player's `STACK` account, so leaving and coming back move no chips, and
the audit counts it. Bots have no purse.
"""

from msgspec.structs import replace

from tables.engine.chips import Account, Transfer
from tables.engine.refusal import ErrorCode, Refusal
from tables.engine.table import betting, events, notice_facts, notices
from tables.engine.table.state import NoticeKind, Purse, Seat, State
from tables.engine.table.step import Step
from tables.engine.text import nmsg

MOST_PURSES = 100  # every frame lists them
# The ledger's reasons. A damaged table's purses are rebuilt from these.
STARTING_STACK, REFILL, SIGNED_IN = "starting stack", "refill", "signed in"


def chips_in(state: State, purse: Purse) -> int:
    """A stake counts until it is lost."""
    seat = state.seat_of(purse.player)
    return sum(state.chips_of(seat)) if seat else purse.kept


def net_of(state: State, purse: Purse) -> int:
    return chips_in(state, purse) - purse.start - purse.refilled


def check_room(state: State, player: int) -> None:
    """Those in line count already, so that nobody is refused when their turn comes."""
    if len({player, *state.purses, *(waiter.player for waiter in state.line)}) > MOST_PURSES:
        message = nmsg(
            "%(count)s person has sat at this table, which is the most. Make a new one.",
            "%(count)s people have sat at this table, which is the most. Make a new one.",
            MOST_PURSES,
        )
        raise Refusal(ErrorCode.NOT_ALLOWED, message)


def take_out(step: Step, seat: Seat) -> None:
    """Give someone who has just sat down the stack that they left, or else the starting stack."""
    purse = step.state.purses.get(seat.player) or Purse(seat.player, seat.name)
    _store(step, replace(purse, name=seat.name, kept=0))
    _match_start(step, step.update_seat(seat.number, stack=purse.kept))


def keep(step: Step, seat: Seat) -> None:
    _store(step, replace(step.state.purses[seat.player], kept=seat.stack))


def follow_starting_stack(step: Step) -> None:
    """Between rounds. When the host changes it, each stack changes by the same amount."""
    start = step.state.options.refill
    for seat in step.state.people:
        if step.state.purses[seat.player].start > start:
            betting.return_bet(step, seat)
        if not (change := _match_start(step, step.state.seats[seat.number])):
            continue
        if change > 0:
            step.emit(events.ChipsAdded(seat.number, change, refill=False))
        else:
            step.emit(events.ChipsTaken(seat.number, -change))
        notices.tell(step, seat, NoticeKind.CHIPS, notice_facts.starting_stack(start))


def count_refill(step: Step, player: int, amount: int) -> None:
    if purse := step.state.purses.get(player):
        _store(step, replace(purse, refills=purse.refills + 1, refilled=purse.refilled + amount))


def rename(step: Step, player: int, name: str) -> None:
    if purse := step.state.purses.get(player):
        _store(step, replace(purse, name=name))


def pass_on(step: Step, guest: int, player: int, name: str) -> None:
    """A guest has signed in. An account that has a purse keeps it, and the guest's stays apart."""
    purses = dict(step.state.purses)
    if guest not in purses or player in purses or step.state.seat_of(guest):
        return
    purse = purses.pop(guest)
    step.update(purses=purses | {player: replace(purse, player=player, name=name or purse.name)})
    # Even for an empty stack, since a repair learns from these whose refills they now are.
    step.transfers += [
        Transfer(guest, Account.STACK, Account.ISSUER, purse.kept, SIGNED_IN),
        Transfer(player, Account.ISSUER, Account.STACK, purse.kept, SIGNED_IN),
    ]
    step.emit(events.StackPassed(guest, player))


def _match_start(step: Step, seat: Seat) -> int:
    """Gives the change to the stack. What it cannot pay now is still owed."""
    purse = step.state.purses[seat.player]
    change = max(step.state.options.refill - purse.start, -seat.stack)
    if change > 0:
        step.move(seat.number, Account.ISSUER, Account.STACK, change, STARTING_STACK)
    elif change < 0:
        step.move(seat.number, Account.STACK, Account.ISSUER, -change, STARTING_STACK)
    else:
        return 0
    _store(step, replace(purse, start=purse.start + change))
    return change


def _store(step: Step, purse: Purse) -> None:
    step.update(purses=step.state.purses | {purse.player: purse})
