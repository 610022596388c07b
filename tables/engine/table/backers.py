"""Betting behind. A backer has a stack at the table and no seat, and nobody waits for them."""

from typing import cast

from msgspec.structs import replace

from tables.engine.blackjack.bets import Bet, check_affordable, check_limits
from tables.engine.blackjack.results import RoundRecord
from tables.engine.blackjack.round import StakeBehind
from tables.engine.chips import CHIP, Account
from tables.engine.refusal import ErrorCode, Refusal
from tables.engine.table import betting, notice_facts, notices, presence, purses
from tables.engine.table.commands import BetBehind, StandBehind, WithdrawBet
from tables.engine.table.mode import Mode
from tables.engine.table.notice_facts import sentences
from tables.engine.table.state import Backed, Backer, Backing, LeaveReason, NoticeKind, State
from tables.engine.table.step import Step
from tables.engine.text import Fact, msg

MOST_BACKERS = 200
STACK_KEPT_MS = 300_000  # for a backer who is not connected
BET_BEHIND = "bet behind"  # the ledger's reason


def are_welcome(state: State, mode: Mode) -> bool:
    return state.rules.bet_behind and mode.has_backers and state.options.open


def stand_behind(step: Step, command: StandBehind) -> None:
    state, player = step.state, command.player
    presence.check_welcome(state, player)
    if not are_welcome(state, step.mode):
        raise Refusal(ErrorCode.NOT_ALLOWED, msg("This table does not allow betting behind."))
    if player in state.players:
        raise Refusal(ErrorCode.ALREADY_SEATED, msg("You already have a seat at this table."))
    if command.server:
        presence.arrive(step, player, command.server)
    if player in state.backers:
        step.update_backer(player, leaving=None, away_since=None)
        return
    never_sat = (purse.player for purse in state.purses.values() if not purse.has_sat)
    if len({player, *state.backers, *never_sat}) > MOST_BACKERS:
        raise Refusal(ErrorCode.NOT_ALLOWED, msg("This table has no room for another backer."))
    backer = Backer(id=player, name=command.name, net=command.net)
    step.update(backers=state.backers | {player: backer})
    purses.bring_stack(step, player, command.chips, "stood behind")


def bet(step: Step, command: BetBehind) -> None:
    stand_behind(step, command)
    _check_open(step.state, command.round)
    if command.seat not in step.state.seats:
        message = msg("Nobody is playing seat %(seat)s.", seat=command.seat)
        raise Refusal(ErrorCode.BAD_BET, message)
    betting.return_bet_behind(step, command.player)
    _place(step, command.player, Backing(command.seat, command.amount, command.repeat))


def withdraw(step: Step, command: WithdrawBet) -> None:
    _check_open(step.state, command.round)
    if step.state.backers[command.player].bet is None:
        raise Refusal(ErrorCode.ILLEGAL_ACTION, betting.NO_BET)
    betting.return_bet_behind(step, command.player)


def _check_open(state: State, round_number: int) -> None:
    """A quick table leaves a backer no time between rounds, so they may bet during one."""
    if not (state.round and round_number == state.round_number + 1):
        betting.check_open(state, round_number)


def _place(step: Step, player: int, backing: Backing) -> None:
    check_limits(step.state.rules, Bet(backing.amount))
    if step.state.round:  # what they have at stake may come back
        check_affordable(backing.amount, sum(step.state.chips_of(player)))
    else:
        check_affordable(backing.amount, step.state.backers[player].stack)
        step.move(player, Account.STACK, Account.STAKE, backing.amount, BET_BEHIND)
    step.update_backer(player, bet=backing)


def return_bets(step: Step, why: Fact, seat: int | None = None) -> None:
    """Give back every bet behind that seat, or behind any, and tell each backer why."""
    for backer in step.state.backers.values():
        if backer.bet and seat in (None, backer.bet.seat):
            betting.return_bet_behind(step, backer.id, why)


def lift_to_minimum(step: Step) -> None:
    """Between rounds, when the minimum has risen. A bet that cannot follow it goes back."""
    minimum = step.state.rules.min_bet * CHIP
    for backer in step.state.backers.values():
        if backer.bet and backer.bet.amount < minimum:
            betting.return_bet_behind(step, backer.id)
            if fault := _stake_waiting_bet(step, backer, replace(backer.bet, amount=minimum)):
                text = sentences(notice_facts.NOT_BEHIND, fault)
                notices.tell(step, backer, NoticeKind.BEHIND, text)


def deal_in(step: Step, stacks: dict[int, int]) -> dict[int, StakeBehind]:
    """Bets are closing. Gives the stakes behind the seats that bet, and adds to `stacks`."""
    behind = {}
    for backer in step.state.backers.values():
        if not (backing := backer.bet):
            continue
        if step.state.seats[backing.seat].bet is None:
            betting.return_bet_behind(step, backer.id, notice_facts.NOT_DEALT_IN)
            continue
        stake = backing.amount
        behind[backer.id] = StakeBehind(backing.seat, backer.id, backer.name, stake, (stake,))
        stacks[backer.id] = backer.stack
        step.update_backer(backer.id, stack=0, bet=backing if backing.repeat else None)
    return behind


def after_round(step: Step, record: RoundRecord) -> None:
    """Note each backer's result, and stake the bets that were waiting for the round to end."""
    for paid in record.behind:
        backer = step.state.backers.get(paid.player)
        if backer:
            last = Backed(record.result.round, paid.seat, paid.bet, paid.net, paid.nets)
            step.update_backer(backer.id, net=backer.net + paid.net, last=last)
        if not (holder := step.state.stakeholder(paid.player)):  # a guest who has signed in
            continue
        if record.result.void is not None:
            notices.tell_void(step, holder, paid.staked, record.result.void)
        elif backer is None or backer.leaving:  # their screen no longer follows the bet
            notices.tell(step, holder, NoticeKind.BEHIND, notice_facts.last_round(paid.net))
    for backer in step.state.backers.values():
        if backer.bet and (fault := _stake_waiting_bet(step, backer, backer.bet)):
            step.update_backer(backer.id, bet=None)
            notices.tell(step, backer, NoticeKind.BEHIND, sentences(notice_facts.NOT_BEHIND, fault))


def _stake_waiting_bet(step: Step, backer: Backer, backing: Backing) -> Fact | None:
    """Gives the reason if it cannot be staked."""
    if backing.repeat and backer.away_since:
        return notice_facts.AWAY
    try:
        _place(step, backer.id, backing)
    except Refusal as refusal:
        return cast(Fact, refusal.text)
    return None


def send_home(step: Step, player: int, reason: LeaveReason) -> None:
    """Their stack leaves the table now, or once their stake in the round has been paid."""
    betting.return_bet_behind(step, player, _WHY_SENT_HOME.get(reason))
    if step.state.is_in_round(player):
        step.update_backer(player, leaving=reason)
    else:
        purses.put_away_stack(step, player)
        forget(step, player)


_WHY_SENT_HOME = {
    LeaveReason.IDLE: notice_facts.LONG_AWAY,
    LeaveReason.REMOVED: notice_facts.REMOVED,
    LeaveReason.CLOSED: notice_facts.TABLE_CLOSED,
}


def forget(step: Step, player: int) -> None:
    step.update(backers={id_: each for id_, each in step.state.backers.items() if id_ != player})


def between_rounds(step: Step) -> None:
    state = step.state
    for backer in state.backers.values():
        if not state.options.open:
            send_home(step, backer.id, LeaveReason.CLOSED)
        elif backer.leaving or not state.rules.bet_behind:
            send_home(step, backer.id, backer.leaving or LeaveReason.NO_ROOM)


def due_times(state: State) -> list[int]:
    return [at for backer in state.backers.values() if (at := _goes_home_at(backer))]


def send_home_the_long_away(step: Step) -> None:
    for backer in step.state.backers.values():
        if (at := _goes_home_at(backer)) and at <= step.now:
            send_home(step, backer.id, LeaveReason.IDLE)


def _goes_home_at(backer: Backer) -> int | None:
    return backer.away_since + STACK_KEPT_MS if backer.away_since and not backer.leaving else None


def restart_absences(step: Step) -> None:
    """Time each absence afresh after an outage, during which nobody could have come back."""
    for backer in step.state.backers.values():
        if backer.away_since:
            step.update_backer(backer.id, away_since=step.now)
