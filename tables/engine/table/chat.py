"""Talk at the table."""

from tables.engine.refusal import ErrorCode, Refusal
from tables.engine.table import events
from tables.engine.table.commands import Say, Unsay
from tables.engine.table.step import Step
from tables.engine.text import msg


def say(step: Step, command: Say) -> None:
    if not step.state.options.chat:
        raise Refusal(ErrorCode.NOT_ALLOWED, msg("Chat is off at this table."))
    if command.player in step.state.barred:
        raise Refusal(ErrorCode.NOT_ALLOWED, msg("The host has removed you from this table."))
    step.emit(events.Said(command.player, command.name, command.text, command.reaction, step.now))


def unsay(step: Step, command: Unsay) -> None:
    step.emit(events.Unsaid(command.player, command.at))
