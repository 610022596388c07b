"""Why a command was not carried out."""

from enum import StrEnum

from tables.engine.text import Text


class ErrorCode(StrEnum):
    BAD_INPUT = "bad_input"
    BAD_BET = "bad_bet"
    NOT_ENOUGH_CHIPS = "not_enough_chips"
    NOT_YOUR_TURN = "not_your_turn"
    ILLEGAL_ACTION = "illegal_action"
    STALE = "stale"
    NOT_SEATED = "not_seated"
    ALREADY_SEATED = "already_seated"
    SEAT_TAKEN = "seat_taken"
    WAIT_FOR_SEAT = "wait_for_seat"
    TABLE_CLOSED = "table_closed"
    NOT_ALLOWED = "not_allowed"
    # These come from a running room, never from the engine.
    NOT_SIGNED_IN = "not_signed_in"
    SEATED_ELSEWHERE = "seated_elsewhere"
    TOO_FAST = "too_fast"
    UNAVAILABLE = "unavailable"
    TABLE_DAMAGED = "table_damaged"
    INTERNAL = "internal"
    # Only a round file can end this way.
    OUT_OF_CARDS = "out_of_cards"
    UNFINISHED = "unfinished"


class Refusal(Exception):
    """A command that changed nothing: a code for programs and a message for people.

    The message is a plain `str` only where no player can meet it, as on the command line.
    """

    def __init__(self, code: str, text: Text | str) -> None:
        super().__init__(code, text)
        self.code = code
        self.text = text

    @property
    def message(self) -> str:
        """In English."""
        return str(self.text)

    def __str__(self) -> str:
        return self.message
