"""A table among friends: its host sets the rules, so it has chips of its own, and keeps score."""

from tables.engine.table import notice_facts, notices, purses
from tables.engine.table.commands import Sit
from tables.engine.table.modes.hosted import HostedMode
from tables.engine.table.state import LeaveReason, Player
from tables.engine.table.step import Step
from tables.engine.text import msg


class FriendsMode(HostedMode):
    chips_apart = True
    # Translators: Chips that exist only at one table of friends.
    chips_name = msg("Friends’ chips")
    keeps_stacks = True
    host_sets_rules = True

    def sit(self, step: Step, command: Sit) -> None:
        if not command.bot:
            purses.check_room(step.state, command.player)
        super().sit(step, command)

    def after_leaving(self, step: Step, player: Player, reason: LeaveReason) -> None:
        if player.bot:
            return
        if reason in (LeaveReason.CLOSED, LeaveReason.REMOVED):
            net = purses.net_of(step.state, step.state.purses[player.id])
            chips = notice_facts.in_all(net)
        else:
            chips = notice_facts.stack_kept(player.stack)
        notices.tell_unseated(step, player, reason, chips)

    def between_rounds(self, step: Step) -> None:
        super().between_rounds(step)
        purses.follow_starting_stack(step)
