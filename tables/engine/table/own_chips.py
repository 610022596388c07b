"""A table that has played for balances becomes a friends' table, between two rounds."""

from tables.engine.chips import Account
from tables.engine.table import (
    backer_views,
    backers,
    betting,
    events,
    notice_facts,
    notices,
    purses,
    rebet,
)
from tables.engine.table.modes import mode_of
from tables.engine.table.state import LeaveReason, NoticeKind, Options
from tables.engine.table.step import Step

REASON = "table has its own chips"  # the ledger's


def return_stacks(step: Step) -> None:
    betting.return_bets(step, step.state.bettors)
    for backer in step.state.backers:
        backers.send_home(step, backer, LeaveReason.LEFT)
    for player in step.state.players.values():
        rebet.turn_off(step, player)
        rebet.forget_last_bets(step, player.id)
        step.move(player.id, Account.STACK, Account.BALANCE, player.stack, REASON)
        step.update_player(player.id, net=0)
        notices.tell(step, player, NoticeKind.CHIPS, notice_facts.own_chips(player.stack))


def issue_stacks(step: Step, options: Options) -> None:
    step.mode = mode_of(options)
    step.update(options=options, countdown=None, version=step.state.version + 1)
    step.emit(events.OptionsChanged(options))
    for player in step.state.players.values():
        purses.bring_stack(step, player.id, options.refill, "sat down")
        step.emit(events.SeatChanged(player.seat))
    backer_views.announce(step)
