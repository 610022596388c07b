"""A table that has played for balances becomes a friends' table, between two rounds."""

from tables.engine.chips import Account
from tables.engine.table import betting, events, notice_facts, notices, purses, rebet
from tables.engine.table.modes import mode_of
from tables.engine.table.state import NoticeKind, Options
from tables.engine.table.step import Step

REASON = "table has its own chips"  # the ledger's


def return_stacks(step: Step) -> None:
    betting.return_bets(step)
    for seat in step.state.seats.values():
        rebet.turn_off(step, seat)
        step.move(seat.number, Account.STACK, Account.BALANCE, seat.stack, REASON)
        step.update_seat(seat.number, last_bet=None, net=0)
        notices.tell(step, seat, NoticeKind.CHIPS, notice_facts.own_chips(seat.stack))


def issue_stacks(step: Step, options: Options) -> None:
    step.mode = mode_of(options)
    step.update(options=options, countdown=None, version=step.state.version + 1)
    step.emit(events.OptionsChanged(options))
    for seat in step.state.seats.values():
        if seat.bot:
            step.move(seat.number, Account.ISSUER, Account.STACK, options.refill, "sat down")
        else:
            purses.take_out(step, seat)
        step.emit(events.SeatChanged(seat.number))
