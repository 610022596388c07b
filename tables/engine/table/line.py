"""The line for a seat at a full table. Someone who is away is passed over, and in time dropped."""

from msgspec.structs import replace

from tables.engine.refusal import ErrorCode, Refusal
from tables.engine.table import events, notice_facts
from tables.engine.table.commands import LeaveLine, LosePlace, Sit
from tables.engine.table.notice_facts import sentences
from tables.engine.table.state import NoticeKind, State, Waiter
from tables.engine.table.step import Step
from tables.engine.table.vacancies import vacancies
from tables.engine.text import Fact, msg

LONGEST_LINE = 30
PLACE_KEPT_MS = 300_000


def has(state: State, player: int) -> bool:
    return any(waiter.player == player for waiter in state.line)


def is_waiting(state: State) -> bool:
    """Whether anyone in line is there to take a seat."""
    return any(waiter.away_since is None for waiter in state.line)


def ahead_of(state: State, player: int) -> int:
    """How many must be seated before this player is."""
    count = 0
    for waiter in state.line:
        if waiter.player == player:
            break
        if waiter.away_since is None:
            count += 1
    return count


def next_up(state: State) -> Sit | None:
    """The command that seats whoever's turn has come. The room adds their chips to it."""
    for waiter in state.line:
        if waiter.away_since is None:
            return Sit(waiter.player, waiter.name, wait=True) if vacancies(state) else None
    return None


def join(step: Step, player: int, name: str) -> None:
    line = step.state.line
    if has(step.state, player):
        return
    if len(line) >= LONGEST_LINE:
        raise Refusal(ErrorCode.SEAT_TAKEN, msg("Every seat is taken, and the line is full."))
    _become(step, (*line, Waiter(player, name)))


def leave(step: Step, player: int, notice: Fact | None = None) -> None:
    """It does nothing to someone who is not in line."""
    if has(step.state, player):
        _become(step, tuple(each for each in step.state.line if each.player != player))
        if notice:
            step.emit(events.NoticeGiven(player, NoticeKind.LINE, notice, step.now))


def step_out(step: Step, command: LeaveLine) -> None:
    leave(step, command.player)


def lose_place(step: Step, command: LosePlace) -> None:
    leave(step, command.player, sentences(notice_facts.PLACE_LOST, command.reason))


def rename(step: Step, player: int, name: str) -> None:
    pass_place(step, player, player, name)


def pass_place(step: Step, old: int, new: int, name: str) -> None:
    line = (replace(w, player=new, name=name) if w.player == old else w for w in step.state.line)
    _become(step, tuple(line))


def note_who_is_away(step: Step) -> None:
    connected = step.state.connected
    line = tuple(
        replace(w, away_since=None if w.player in connected else w.away_since or step.now)
        for w in step.state.line
    )
    _become(step, line)


def restart_absences(step: Step) -> None:
    """After an outage, during which nobody could have come back."""
    line = step.state.line
    step.update(line=tuple(replace(w, away_since=step.now) if w.away_since else w for w in line))


def due_times(state: State) -> list[int]:
    return [waiter.away_since + PLACE_KEPT_MS for waiter in state.line if waiter.away_since]


def drop_the_long_away(step: Step) -> None:
    for waiter in step.state.line:
        if waiter.away_since and waiter.away_since + PLACE_KEPT_MS <= step.now:
            lose_place(step, LosePlace(waiter.player, notice_facts.LONG_AWAY))


def disband(step: Step) -> None:
    for waiter in step.state.line:
        lose_place(step, LosePlace(waiter.player, notice_facts.LINE_CLOSED))


def _become(step: Step, line: tuple[Waiter, ...]) -> None:
    if line != step.state.line:
        step.update(line=line)
        step.emit(events.LineChanged())
