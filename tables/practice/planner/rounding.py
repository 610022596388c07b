"""The planner's figures, with no more digits than a simulation can vouch for."""

from math import floor, log10

from tables.engine.text import Number, Text, msg

DIGITS = 3
LEAST_CHANCE = 0.001


def money(amount: float, *, signed: bool = False) -> Number:
    if abs(amount) < 10:
        return Number(amount, 2, signed=signed)
    return Number(round(amount, min(DIGITS - 1 - floor(log10(abs(amount))), 0)), 0, signed=signed)


def chance(share: float) -> Number | Text:
    if share < LEAST_CHANCE:
        return msg("under %(share)s", share=Number(LEAST_CHANCE, share=True))
    return Number(share, 1 if share < 0.1 else 0, share=True)
