"""The system clock has stepped back. A table's times go with it, or each would be that late."""

from msgspec.structs import replace

from tables.engine.table import events
from tables.engine.table.commands import ClockSetBack
from tables.engine.table.state import Countdown
from tables.engine.table.step import Step


def shift_times(step: Step, command: ClockSetBack) -> None:
    def shift(time: int) -> int:
        return time - command.by if time else 0  # 0 stands for no time at all

    def shift_if_set(time: int | None) -> int | None:
        return None if time is None else shift(time)

    state = step.state
    step.update(
        busy_until=shift(state.busy_until),
        grace_until=shift(state.grace_until),
        host_away_since=shift_if_set(state.host_away_since),
        leases={key: replace(each, until=shift(each.until)) for key, each in state.leases.items()},
        line=tuple(replace(each, away_since=shift_if_set(each.away_since)) for each in state.line),
    )
    if clock := state.countdown:
        usual_end, hidden_end = shift_if_set(clock.shortened_from), shift_if_set(clock.hidden_ends)
        starts, ends = shift(clock.starts), shift(clock.ends)
        step.update(countdown=Countdown(starts, ends, clock.shown, usual_end, hidden_end))
    if sheet := state.scoresheet:
        shown_at = tuple(map(shift, sheet.shown_at))
        step.update(scoresheet=replace(sheet, opens_at=shift(sheet.opens_at), shown_at=shown_at))
    if state.round:
        step.update(round=replace(state.round, started_at=shift(state.round.started_at)))
    for player in state.players.values():
        step.update_player(
            player.id,
            idle_since=shift(player.idle_since),
            break_until=shift(player.break_until),
            frees_at=shift_if_set(player.frees_at),
            rebet_at=shift_if_set(player.rebet_at),
        )
    for backer in state.backers.values():
        step.update_backer(backer.id, away_since=shift_if_set(backer.away_since))
    step.emit(events.OptionsChanged(state.options))  # any event gives every screen the new times
