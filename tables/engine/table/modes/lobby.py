"""A table in the lobby: anyone sits, plays with their own balance, and bets when they like."""

from tables.engine.chips import CHIP
from tables.engine.table import betting, idle, notice_facts, notices, rounds, seats
from tables.engine.table.commands import Sit
from tables.engine.table.mode import Mode, Wait
from tables.engine.table.stacks import can_refill
from tables.engine.table.state import LeaveReason, Player, Seat, State
from tables.engine.table.step import Step

# With the clocks off there is still this limit, so that every round ends.
HIDDEN_TIMEOUT_SECONDS = 600


class LobbyMode(Mode):
    listed = True
    has_backers = True
    frees_idle_seats = True

    def sit(self, step: Step, command: Sit) -> None:
        seats.sit(step, command)

    def after_leaving(self, step: Step, player: Player, reason: LeaveReason) -> None:
        notices.tell_unseated(step, player, reason, notice_facts.left_with(player.stack))

    def yet_to_bet(self, state: State) -> list[Seat]:
        minimum, awaited = state.rules.min_bet * CHIP, []
        for seat in state.seats.values():
            if seat.bet:
                continue
            player = state.players[seat.player]
            if player.ready or player.away or player.sitting_out:
                continue
            if player.stack >= minimum or can_refill(state, player):
                awaited.append(seat)
        return awaited

    def deal_if_ready(self, step: Step) -> None:
        state, bettors = step.state, step.state.bettors
        if not state.options.open or all(state.players[seat.player].bot for seat in bettors):
            betting.return_bets(step, bettors)  # bots only keep people company
        elif not self.yet_to_bet(state):
            rounds.deal(step)

    def close_bets(self, step: Step) -> None:
        rounds.deal(step)

    def between_rounds(self, step: Step) -> None:
        if step.record:
            idle.allow_time_to_bet(step)

    def wait(self, state: State) -> Wait | None:
        """The time to bet starts with the first bet."""
        if state.round:
            if state.options.clocks:
                return Wait(state.rules.decision_seconds)
            awaited = state.players_at(state.awaited)
            shown = all(player.away for player in awaited)
            timed = shown or all(player.bot for player in awaited)
            return Wait(state.rules.decision_seconds if timed else HIDDEN_TIMEOUT_SECONDS, shown)
        if not state.bettors:
            return None
        shown = state.options.clocks
        return Wait(
            state.rules.bet_seconds if shown else HIDDEN_TIMEOUT_SECONDS,
            shown,
            only_for_absent=all(
                state.players[seat.player].absent for seat in self.yet_to_bet(state)
            ),
        )
