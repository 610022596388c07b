"""A guest has signed in, and their place at the table goes to the player they now are.

A table's own chips go with it. Chips from a balance do not, since anyone could then make chips by
starting as a new guest.
"""

from msgspec.structs import replace

from tables.engine.chips import Account, Transfer
from tables.engine.table import (
    backers,
    betting,
    events,
    line,
    notice_facts,
    notices,
    purses,
    rebet,
    seats,
)
from tables.engine.table.commands import CarryOver, Leave
from tables.engine.table.purses import SIGNED_IN
from tables.engine.table.state import LeaveReason, NoticeKind
from tables.engine.table.step import Step


def carry_over(step: Step, command: CarryOver) -> None:
    state, guest = step.state, command.guest
    if state.stakeholder(guest) or line.has(state, guest) or guest not in state.purses:
        _pass_place(step, command)
    purses.pass_on(step, guest, command.player, command.name)


def _pass_place(step: Step, command: CarryOver) -> None:
    state, guest, player = step.state, command.guest, command.player
    has_a_place = state.stakeholder(player) or line.has(state, player)
    if command.chips is None or has_a_place or player in state.barred or not state.options.open:
        seats.leave(step, Leave(guest))
        return
    if state.options.host == guest:  # they need not be told that the host has changed
        step.update(options=replace(state.options, host=player))
    if line.has(state, guest):
        line.pass_place(step, guest, player, command.name)
        if guest not in state.backers:
            return
    # Someone who has played here before keeps the stack that they left, not a new guest's.
    if step.mode.chips_apart and player not in state.purses:
        pass_with_chips(step, guest, player, command.name)
    elif guest in state.backers:
        backers.send_home(step, guest, LeaveReason.LEFT)
    elif step.mode.chips_apart and state.is_in_round(guest):
        seats.leave(step, Leave(guest))
    else:
        _pass_seats_without_chips(step, guest, player, command.name, command.chips)


def pass_with_chips(step: Step, guest: int, player: int, name: str) -> None:
    """With their stack, bets and cards. The ledger is by player, so the chips are issued anew."""
    step.stakeholder(guest)
    stack, staked, arriving = step.state.chips_of(guest)
    for account, amount in ((Account.STACK, stack + arriving), (Account.STAKE, staked)):
        if amount:
            step.transfers += [
                Transfer(guest, account, Account.ISSUER, amount, SIGNED_IN),
                Transfer(player, Account.ISSUER, account, amount, SIGNED_IN),
            ]
    if round_ := step.state.round:
        step.update(round=round_.with_player_replaced(guest, player, name))
    _change_identity(step, guest, player, name)


def _pass_seats_without_chips(step: Step, guest: int, player: int, name: str, chips: int) -> None:
    """A round in play stays the guest's, and is only played from these seats."""
    rebet.turn_off(step, step.seated(guest))
    rebet.forget_last_bets(step, guest)
    betting.return_bets_of(step, guest)
    purses.put_away_stack(step, guest)
    _change_identity(step, guest, player, name)
    purses.bring_stack(step, player, chips, "sat down")
    seated = step.update_player(player, net=0)
    if step.state.is_in_round(player):
        notices.tell(step, seated, NoticeKind.CHIPS, notice_facts.LAST_GUEST_ROUND)


def _change_identity(step: Step, guest: int, player: int, name: str) -> None:
    state = step.state
    if backer := state.backers.get(guest):
        step.update(backers=state.backers | {player: replace(backer, id=player, name=name)})
        backers.forget(step, guest)
        return
    seats.forget_player(step, guest)
    seats.put_player(step, replace(state.players[guest], id=player, name=name))
    step.note_sign_of_life(player)
    for seat in state.seats_of(guest):
        step.update_seat(seat.number, player=player)
        step.emit(events.SeatChanged(seat.number))


def return_guest_chips(step: Step, guest: int, stack: int) -> None:
    """The round that a guest signed in during has been paid."""
    if stack:
        step.transfers.append(Transfer(guest, Account.STACK, Account.BALANCE, stack, "stood up"))
