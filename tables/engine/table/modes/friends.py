"""A table among friends: its host sets the rules, so it has chips of its own, and keeps score."""

from msgspec.structs import replace

from tables.engine.table import notice_facts, notices, purses
from tables.engine.table.commands import Sit
from tables.engine.table.modes.hosted import HostedMode
from tables.engine.table.state import LeaveReason, Seat
from tables.engine.table.step import Step


class FriendsMode(HostedMode):
    chips_apart = True
    keeps_stacks = True
    host_sets_rules = True

    def sit(self, step: Step, command: Sit) -> None:
        if command.bot:
            super().sit(step, command)
            return
        purses.check_room(step.state, command.player)
        super().sit(step, replace(command, chips=0))
        if seat := step.state.seat_of(command.player):  # or else they are in line
            purses.take_out(step, seat)

    def after_leaving(self, step: Step, seat: Seat, reason: LeaveReason) -> None:
        if seat.bot:
            return
        if reason in (LeaveReason.CLOSED, LeaveReason.REMOVED):
            net = purses.net_of(step.state, step.state.purses[seat.player])
            chips = notice_facts.in_all(net)
        else:
            chips = notice_facts.stack_kept(seat.stack)
        notices.tell_unseated(step, seat, reason, chips)

    def between_rounds(self, step: Step) -> None:
        super().between_rounds(step)
        purses.follow_starting_stack(step)
