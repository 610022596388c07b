"""A bet, and which bets the rules accept."""

from collections.abc import Mapping

from msgspec import Struct

from tables.engine.blackjack.rules import Rules
from tables.engine.blackjack.side_bets import SIDE_GAMES, SideBet, offered
from tables.engine.chips import CHIP
from tables.engine.refusal import ErrorCode, Refusal
from tables.engine.text import chips, msg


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
        raise Refusal(ErrorCode.BAD_BET, msg("Bets are in whole chips."))
    if not rules.min_bet * CHIP <= bet.amount <= rules.max_bet * CHIP:
        raise Refusal(
            ErrorCode.BAD_BET,
            msg(
                "Bets at this table are %(low)s to %(high)s, not %(amount)s.",
                low=rules.min_bet,
                high=rules.max_bet,
                amount=chips(bet.amount),
            ),
        )
    for side_bet, stake in bet.side_bets.items():
        title = SIDE_GAMES[side_bet].title
        if side_bet not in offered(rules):
            raise Refusal(
                ErrorCode.BAD_BET, msg("This table does not offer %(side_bet)s.", side_bet=title)
            )
        if not CHIP <= stake <= bet.amount:
            raise Refusal(
                ErrorCode.BAD_BET,
                msg("A %(side_bet)s bet is from 1 chip up to the main bet.", side_bet=title),
            )


def check_affordable(bet: Bet, stack: int) -> None:
    if bet.total > stack:
        raise Refusal(
            ErrorCode.NOT_ENOUGH_CHIPS,
            msg(
                "That bet comes to %(total)s, and you have %(stack)s.",
                total=chips(bet.total),
                stack=chips(stack),
            ),
        )
