"""The button, from which the bets, the deal and the turns start. Without one, seat 1 is first."""

from msgspec.structs import replace

from tables.engine.blackjack.round import in_order_from
from tables.engine.table.state import Seat, State
from tables.engine.table.step import Step


def first_seat(state: State) -> int:
    return state.scoresheet.button if state.scoresheet else 1


def seats_in_order(state: State) -> list[Seat]:
    return [state.seats[number] for number in in_order_from(first_seat(state), state.seats)]


def put_at(step: Step, number: int) -> None:
    """Put the button at that seat or, if the seat is empty, at the next one that is taken."""
    if order := in_order_from(number, step.state.seats):
        step.update(scoresheet=replace(step.scoresheet, button=order[0]))
