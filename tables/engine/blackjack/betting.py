"""Bets, until they close."""

from tables.engine.blackjack import events
from tables.engine.blackjack.commands import PlaceBet, WithdrawBet
from tables.engine.blackjack.legal import priced_out
from tables.engine.blackjack.refusal import Code, Refusal
from tables.engine.blackjack.rules import Rules
from tables.engine.blackjack.side_bets import SIDE_GAMES, offered
from tables.engine.blackjack.state import Bet, Seat, State
from tables.engine.blackjack.step import Step
from tables.engine.chips import CHIP, Account, format_chips
from tables.engine.shuffle import PLAYER_SEED


def place_bet(step: Step, command: PlaceBet) -> None:
    seat = step.seat_of(command.player)
    _check_open(step.state, command.round)
    bet = Bet(command.amount, {name: stake for name, stake in command.side_bets.items() if stake})
    _check_limits(step.state.rules, bet)
    if command.seed is not None and not PLAYER_SEED.fullmatch(command.seed):
        raise Refusal(Code.BAD_INPUT, "A seed is 1 to 64 letters (A to Z) and digits.")
    chips = seat.stack + seat.staked
    if bet.total > chips:
        raise Refusal(
            Code.NOT_ENOUGH_CHIPS,
            f"That bet comes to {format_chips(bet.total)}, and you have {format_chips(chips)}.",
        )
    step.move(seat.number, Account.STAKE, Account.STACK, seat.staked, "bet returned")
    step.move(seat.number, Account.STACK, Account.STAKE, bet.total, "bet")
    seat = step.update_seat(seat.number, bet=bet, seed=command.seed, sitting_out=False)
    step.emit(events.BetChanged(seat.number, bet, seat.stack))


def withdraw_bet(step: Step, command: WithdrawBet) -> None:
    seat = step.seat_of(command.player)
    _check_open(step.state, command.round)
    if seat.bet is None:
        raise Refusal(Code.ILLEGAL_ACTION, "You have no bet to take back.")
    return_bet(step, seat)


def return_bet(step: Step, seat: Seat) -> None:
    """Give back a bet that no card has been dealt to."""
    if seat.bet and not seat.hands:
        step.move(seat.number, Account.STAKE, Account.STACK, seat.staked, "bet returned")
        seat = step.update_seat(seat.number, bet=None, seed=None, idle_since=step.now)
        step.emit(events.BetChanged(seat.number, None, seat.stack))


def everyone_ready(state: State) -> bool:
    return all(
        seat.bet or seat.away or seat.sitting_out or priced_out(state, seat)
        for seat in state.seats.values()
    )


def _check_open(state: State, round_number: int) -> None:
    if round_number > state.round_number:
        raise Refusal(Code.STALE, f"Bets are not open yet for round {round_number}.")
    if round_number < state.round_number or state.round:
        raise Refusal(Code.STALE, "Bets are closed for that round.")


def _check_limits(rules: Rules, bet: Bet) -> None:
    if any(stake % CHIP for stake in (bet.amount, *bet.side_bets.values())):
        raise Refusal(Code.BAD_BET, "Bets are in whole chips.")
    if not rules.min_bet * CHIP <= bet.amount <= rules.max_bet * CHIP:
        raise Refusal(
            Code.BAD_BET,
            f"Bets at this table are {rules.min_bet:,} to {rules.max_bet:,},"
            f" not {format_chips(bet.amount)}.",
        )
    for side_bet, stake in bet.side_bets.items():
        title = SIDE_GAMES[side_bet].title
        if side_bet not in offered(rules):
            raise Refusal(Code.BAD_BET, f"This table does not offer {title}.")
        if not CHIP <= stake <= bet.amount:
            raise Refusal(Code.BAD_BET, f"A {title} bet is from 1 chip up to the main bet.")
