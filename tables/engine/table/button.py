"""A tournament table's button, from which the bets, the deal and the turns start."""

from msgspec.structs import replace

from tables.engine.blackjack.round import in_order_from
from tables.engine.table.state import Seat, State
from tables.engine.table.step import Step


def first_seat(state: State) -> int:
    return state.heat.button if state.heat else 1


def seats_in_order(state: State) -> list[Seat]:
    return [state.seats[number] for number in in_order_from(first_seat(state), state.seats)]


def put_at(step: Step, number: int) -> None:
    """At that seat or, if it is empty, at the next that is not."""
    if order := in_order_from(number, step.state.seats):
        step.update(heat=replace(step.heat, button=order[0]))
