"""Bets, until they close."""

from tables.engine.blackjack.bets import Bet, check_affordable, check_limits
from tables.engine.chips import Account
from tables.engine.refusal import ErrorCode, Refusal
from tables.engine.shuffle import PLAYER_SEED
from tables.engine.table import events, notice_facts, notices
from tables.engine.table.commands import PlaceBet, PlaceBets, WithdrawBet
from tables.engine.table.state import NoticeKind, Seat, State
from tables.engine.table.step import Step
from tables.engine.text import Fact, msg

BET, RETURNED = "bet", "bet returned"  # the ledger's reasons
NO_BET = msg("You have no bet to take back.")


def place_bet(step: Step, command: PlaceBet) -> None:
    player = step.seated(command.player)
    number = player.seat if command.seat is None else command.seat
    seats = step.seats_named(player.id, number)
    seed = command.seed
    if (
        seed is None
        and player.seed
        and any(s.bet for s in step.state.seats_of(player.id) if s.number != number)
    ):
        seed = player.seed  # it came with their bet on another seat
    bets = {number: Bet.of(command.amount, command.side_bets)}
    _replace_bets(step, seats, PlaceBets(player.id, command.round, bets, seed), player.ready)


def place_bets(step: Step, command: PlaceBets) -> None:
    for number in command.bets:
        step.seats_named(command.player, number)
    if not command.bets:
        raise Refusal(ErrorCode.BAD_BET, "There must be a bet on at least one seat.")
    _replace_bets(step, step.state.seats_of(command.player), command, ready=True)


def _replace_bets(step: Step, seats: list[Seat], command: PlaceBets, ready: bool) -> None:
    """All or nothing: whatever is on these seats goes back, and the command's bets go on."""
    player, bets = command.player, command.bets
    check_open(step.state, command.round)
    staked = total = 0
    for bet in bets.values():
        check_limits(step.state.rules, bet)
        total += bet.total
    check_seed(command.seed)
    for seat in seats:
        staked += seat.bet.total if seat.bet else 0
    check_affordable(total, step.state.players[player].stack + staked)
    if staked:
        step.move(player, Account.STAKE, Account.STACK, staked, RETURNED)
    stack = step.move(player, Account.STACK, Account.STAKE, total, BET)
    step.update_player(
        player, seed=command.seed, ready=ready, rebet_at=None, sitting_out=False, break_until=0
    )
    for seat in seats:
        if seat.bet or seat.number in bets:
            step.update_seat(seat.number, bet=bets.get(seat.number))
            step.emit(events.BetChanged(seat.number, bets.get(seat.number), stack))


def withdraw_bet(step: Step, command: WithdrawBet) -> None:
    seats = step.seats_named(command.player, command.seat)
    check_open(step.state, command.round)
    if not any(seat.bet for seat in seats):
        raise Refusal(ErrorCode.ILLEGAL_ACTION, NO_BET)
    return_bets(step, seats)


def return_bets(step: Step, seats: list[Seat]) -> None:
    """Give back any bets on these seats that no card has been dealt to."""
    for seat in seats:
        if seat.bet:
            stack = step.move(seat.player, Account.STAKE, Account.STACK, seat.bet.total, RETURNED)
            step.update_seat(seat.number, bet=None)
            step.update_player(seat.player, ready=False, idle_since=step.now)
            step.emit(events.BetChanged(seat.number, None, stack))


def return_bet_behind(step: Step, player: int, why: Fact | None = None) -> None:
    """Call off a backer's bet on the coming deal. `why` is told to one who did not ask for it."""
    backer = step.state.backers[player]
    if backer.bet is None:
        return
    if step.state.round is None:
        step.move(player, Account.STAKE, Account.STACK, backer.bet.amount, RETURNED)
    step.update_backer(player, bet=None)
    if why:
        text = notice_facts.sentences(notice_facts.NOT_BEHIND, why)
        notices.tell(step, backer, NoticeKind.BEHIND, text)


def return_bets_of(step: Step, player: int) -> None:
    if player in step.state.backers:
        return_bet_behind(step, player)
    else:
        return_bets(step, step.state.seats_of(player))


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
