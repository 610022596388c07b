"""How the benchmark's players play: the minimum bet, and a rough basic strategy."""

from typing import Any

import msgspec
from msgspec import Struct

SEATS = 7
# Seven bets and about a dozen decisions.
MOVES_IN_A_ROUND = 19


class Hand(Struct):
    total: int


class Seat(Struct):
    seat: int
    bet: object
    hands: list[Hand]
    actions: list[str]
    can_refill: bool


class Turn(Struct):
    hand: int


class View(Struct):
    """As little of the view as a player needs, so that reading it costs little."""

    phase: str
    round: int
    decision: int
    seats: list[Seat]
    turn: Turn | None


class _Shown(Struct):
    view: View


_DECODER = msgspec.json.Decoder(_Shown)


def next_move(frame: bytes) -> tuple[int, dict[str, Any]]:
    """Who moves after this frame or snapshot, counting from 0, and their command."""
    view = _DECODER.decode(frame).view
    if view.phase == "betting":
        seat = next(seat for seat in view.seats if not seat.bet)
        if seat.can_refill:
            return seat.seat - 1, {"type": "refill"}
        return seat.seat - 1, {"type": "bet", "round": view.round, "amount": 500}
    seat = next(seat for seat in view.seats if seat.actions)
    action = choose(seat.hands[view.turn.hand].total, seat.actions) if view.turn else "decline"
    return seat.seat - 1, {"type": "act", "decision": view.decision, "action": action}


def choose(total: int, actions: list[str]) -> str:
    if "split" in actions and total in (12, 16):
        return "split"
    if "double" in actions and total in (10, 11):
        return "double"
    return "hit" if "hit" in actions and total < 17 else "stand"
