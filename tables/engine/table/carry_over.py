"""A guest has signed in, and their seat or their place in line goes to the player they now are.

A table's own chips stay with the seat. Chips from a balance do not, since anyone could
then make chips by starting as a new guest.
"""

from msgspec.structs import replace

from tables.engine.blackjack.round import Box
from tables.engine.chips import Account, Transfer
from tables.engine.table import betting, events, line, notice_facts, notices, purses, rebet, seats
from tables.engine.table.commands import CarryOver, Leave
from tables.engine.table.purses import SIGNED_IN
from tables.engine.table.state import NoticeKind, Seat
from tables.engine.table.step import Step


def carry_over(step: Step, command: CarryOver) -> None:
    state, guest = step.state, command.guest
    if state.seat_of(guest) or line.has(state, guest) or guest not in state.purses:
        _pass_place(step, command)
    purses.pass_on(step, guest, command.player, command.name)


def _pass_place(step: Step, command: CarryOver) -> None:
    state, guest, player = step.state, command.guest, command.player
    has_a_place = state.seat_of(player) or line.has(state, player)
    if command.chips is None or has_a_place or player in state.barred or not state.options.open:
        seats.leave(step, Leave(guest))
        return
    if state.options.host == guest:  # they need not be told that the host has changed
        step.update(options=replace(state.options, host=player))
    if line.has(state, guest):
        line.pass_place(step, guest, player, command.name)
    elif player in state.purses:
        _pass_seat_to_own_purse(step, step.seat_of(guest), player, command.name)
    elif step.mode.chips_apart:
        pass_seat(step, step.seat_of(guest), player, command.name)
    else:
        _pass_seat_without_chips(step, step.seat_of(guest), player, command.name, command.chips)


def pass_seat(step: Step, seat: Seat, player: int, name: str) -> None:
    """With its chips, its bet and its cards. The ledger is by player, so they are issued anew."""
    state, number = step.state, seat.number
    stack, staked, arriving = state.chips_of(seat)
    for account, amount in ((Account.STACK, stack + arriving), (Account.STAKE, staked)):
        if amount:
            step.transfers += [
                Transfer(seat.player, account, Account.ISSUER, amount, SIGNED_IN),
                Transfer(player, Account.ISSUER, account, amount, SIGNED_IN),
            ]
    if state.round and (box := state.box_of(seat)):
        boxes = {**state.round.boxes, number: replace(box, player=player, name=name)}
        step.update(round=replace(state.round, boxes=boxes))
    _change_occupant(step, number, player, name)


def _pass_seat_to_own_purse(step: Step, seat: Seat, player: int, name: str) -> None:
    """The player has sat here before, so a new guest's stack must not replace the one they left."""
    if step.state.box_of(seat):
        seats.leave(step, Leave(seat.player))
        return
    rebet.turn_off(step, seat)
    betting.return_bet(step, seat)
    purses.keep(step, step.state.seats[seat.number])
    _change_occupant(step, seat.number, player, name)
    purses.take_out(step, step.update_seat(seat.number, last_bet=None, net=0))


def _pass_seat_without_chips(step: Step, seat: Seat, player: int, name: str, balance: int) -> None:
    """A round in play stays the guest's, and is only played from this seat."""
    number = seat.number
    rebet.turn_off(step, seat)
    betting.return_bet(step, seat)
    step.move(number, Account.STACK, Account.BALANCE, step.state.seats[number].stack, "stood up")
    _change_occupant(step, number, player, name)
    step.move(number, Account.BALANCE, Account.STACK, balance, "sat down")
    seat = step.update_seat(number, last_bet=None, net=0)
    if step.state.box_of(seat):
        notices.tell(step, seat, NoticeKind.CHIPS, notice_facts.LAST_GUEST_ROUND)


def _change_occupant(step: Step, number: int, player: int, name: str) -> None:
    step.update_seat(number, player=player, name=name)
    step.note_sign_of_life(player)
    step.emit(events.SeatChanged(number))


def return_guest_chips(step: Step, box: Box) -> None:
    """The round that a guest signed in during has been paid."""
    if box.stack:
        transfer = Transfer(box.player, Account.STACK, Account.BALANCE, box.stack, "stood up")
        step.transfers.append(transfer)
