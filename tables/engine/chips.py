"""Amounts. Each is a whole number of hundredths of a chip, so every payout is exact."""

from enum import StrEnum
from typing import NamedTuple

CHIP = 100
STARTING_CHIPS = 1000 * CHIP


class Account(StrEnum):
    """Where chips can be. Each player has a balance, a stack and a stake."""

    ISSUER = "issuer"
    BALANCE = "balance"
    STACK = "stack"
    STAKE = "stake"
    HOUSE = "house"


class Transfer(NamedTuple):
    """One movement of one player's chips. Chips change hands in no other way."""

    player: int
    source: Account
    target: Account
    amount: int
    reason: str
    round: int | None = None

    def change_to(self, account: Account) -> int:
        if account is self.target:
            return self.amount
        return -self.amount if account is self.source else 0
