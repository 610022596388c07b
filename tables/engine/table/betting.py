"""Bets, until they close."""

from tables.engine.blackjack.bets import Bet, check_affordable, check_limits
from tables.engine.chips import Account
from tables.engine.refusal import ErrorCode, Refusal
from tables.engine.shuffle import PLAYER_SEED
from tables.engine.table import events
from tables.engine.table.commands import PlaceBet, WithdrawBet
from tables.engine.table.state import Seat, State
from tables.engine.table.step import Step
from tables.engine.text import msg


def place_bet(step: Step, command: PlaceBet) -> None:
    seat = step.seat_of(command.player)
    check_open(step.state, command.round)
    bet = Bet.of(command.amount, command.side_bets)
    check_limits(step.state.rules, bet)
    check_seed(command.seed)
    staked = seat.bet.total if seat.bet else 0
    check_affordable(bet, seat.stack + staked)
    step.move(seat.number, Account.STAKE, Account.STACK, staked, "bet returned")
    step.move(seat.number, Account.STACK, Account.STAKE, bet.total, "bet")
    seat = step.update_seat(
        seat.number, bet=bet, seed=command.seed, rebet_at=None, sitting_out=False, break_until=0
    )
    step.emit(events.BetChanged(seat.number, bet, seat.stack))


def withdraw_bet(step: Step, command: WithdrawBet) -> None:
    seat = step.seat_of(command.player)
    check_open(step.state, command.round)
    if seat.bet is None:
        raise Refusal(ErrorCode.ILLEGAL_ACTION, msg("You have no bet to take back."))
    return_bet(step, seat)


def return_bet(step: Step, seat: Seat) -> None:
    """Give back a bet that no card has been dealt to."""
    if seat.bet:
        step.move(seat.number, Account.STAKE, Account.STACK, seat.bet.total, "bet returned")
        seat = step.update_seat(seat.number, bet=None, idle_since=step.now)
        step.emit(events.BetChanged(seat.number, None, seat.stack))


def return_bets(step: Step) -> None:
    for seat in step.state.bettors:
        return_bet(step, seat)


def check_seed(seed: str | None) -> None:
    if seed is not None and not PLAYER_SEED.fullmatch(seed):
        raise Refusal(ErrorCode.BAD_INPUT, msg("A seed is 1 to 64 letters (A to Z) and digits."))


def check_open(state: State, round_number: int) -> None:
    if round_number > state.round_number:
        raise Refusal(
            ErrorCode.STALE,
            msg("Bets are not open yet for round %(round)s.", round=str(round_number)),
        )
    if round_number < state.round_number or state.round:
        raise Refusal(ErrorCode.STALE, msg("Bets are closed for that round."))
