"""A bet, and which bets the rules accept."""

from collections.abc import Mapping

from msgspec import Struct

from tables.engine.blackjack.rules import Rules
from tables.engine.blackjack.side_bets import SIDE_GAMES, SideBet, offered
from tables.engine.chips import CHIP
from tables.engine.facts import fact, fixed_fact
from tables.engine.refusal import ErrorCode, Refusal
from tables.engine.text import Text, chips, msg


class Bet(Struct, frozen=True):
    amount: int
    side_bets: dict[SideBet, int] = {}

    @classmethod
    def of(cls, amount: int, side_bets: Mapping[SideBet, int]) -> "Bet":
        """A side bet of 0 is the same as none."""
        return cls(amount, {name: stake for name, stake in side_bets.items() if stake})

    @property
    def total(self) -> int:
        return self.amount + sum(self.side_bets.values())


def check_limits(rules: Rules, bet: Bet) -> None:
    if any(stake % CHIP for stake in (bet.amount, *bet.side_bets.values())):
        raise Refusal(ErrorCode.BAD_BET, _NOT_WHOLE)
    if not rules.min_bet * CHIP <= bet.amount <= rules.max_bet * CHIP:
        raise Refusal(ErrorCode.BAD_BET, _outside_limits(rules.min_bet, rules.max_bet, bet.amount))
    for side_bet, stake in bet.side_bets.items():
        if side_bet not in offered(rules):
            raise Refusal(ErrorCode.BAD_BET, _not_offered(side_bet))
        if not CHIP <= stake <= bet.amount:
            raise Refusal(ErrorCode.BAD_BET, _outside_side_limits(side_bet))
        if 0 < rules.max_side_bet * CHIP < stake:
            raise Refusal(ErrorCode.BAD_BET, _side_bet_too_large(rules.max_side_bet))


def check_affordable(total: int, stack: int) -> None:
    if total > stack:
        raise Refusal(ErrorCode.NOT_ENOUGH_CHIPS, _cannot_afford(total, stack))


# These are facts because a notice keeps the one that stopped an automatic rebet.
_NOT_WHOLE = fixed_fact("not_whole_chips", msg("Bets are in whole chips."))


@fact("outside_limits")
def _outside_limits(low: int, high: int, amount: int) -> Text:
    return msg(
        "Bets at this table are %(low)s to %(high)s, not %(amount)s.",
        low=low,
        high=high,
        amount=chips(amount),
    )


@fact("side_bet_not_offered")
def _not_offered(side_bet: SideBet) -> Text:
    return msg("This table does not offer %(side_bet)s.", side_bet=SIDE_GAMES[side_bet].title)


@fact("outside_side_limits")
def _outside_side_limits(side_bet: SideBet) -> Text:
    title = SIDE_GAMES[side_bet].title
    return msg("A %(side_bet)s bet is from 1 chip up to the main bet.", side_bet=title)


@fact("side_bet_too_large")
def _side_bet_too_large(most: int) -> Text:
    return msg("The largest side bet at this table is %(most)s.", most=most)


@fact("cannot_afford")
def _cannot_afford(total: int, stack: int) -> Text:
    return msg(
        "That bet comes to %(total)s, and you have %(stack)s.",
        total=chips(total),
        stack=chips(stack),
    )
