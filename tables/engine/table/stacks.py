"""Chips that reach a stack, or leave it, without being won or lost."""

from tables.engine.chips import CHIP, Account
from tables.engine.refusal import ErrorCode, Refusal
from tables.engine.table import notice_facts, purses, rebet
from tables.engine.table.commands import Grant, Refill, ResetChips, TakeBack
from tables.engine.table.notice_facts import sentences
from tables.engine.table.notices import tell
from tables.engine.table.state import Backer, NoticeKind, Player, State
from tables.engine.table.step import Step
from tables.engine.text import chips, counted_chips, msg


def refill(step: Step, command: Refill) -> None:
    holder = step.stakeholder(command.player)
    if not can_refill(step.state, holder):
        message = msg(
            "You can refill only when that would bring your chips up to the smallest bet."
        )
        raise Refusal(ErrorCode.ILLEGAL_ACTION, message)
    amount = step.state.options.refill - holder.stack
    step.move(holder.id, Account.ISSUER, Account.STACK, amount, purses.REFILL)
    purses.count_refill(step, holder.id, amount)
    # Otherwise the bet that emptied the stack would be offered again.
    rebet.forget_last_bets(step, holder.id)
    purses.show_change(step, holder.id, amount, refill=True)


def reset(step: Step, command: ResetChips) -> None:
    player = step.seated(command.player)
    if not step.mode.resets:
        raise Refusal(ErrorCode.NOT_ALLOWED, msg("Chips cannot be reset at this table."))
    if _has_stake(step.state, player.id):
        raise Refusal(ErrorCode.ILLEGAL_ACTION, msg("Reset your chips when this round has ended."))
    change = step.state.options.refill - player.stack
    if change >= 0:
        step.move(player.id, Account.ISSUER, Account.STACK, change, purses.REFILL)
    else:
        step.move(player.id, Account.STACK, Account.ISSUER, -change, "reset")
    purses.show_change(step, player.id, change, refill=True)
    rebet.forget_last_bets(step, player.id)
    step.update_player(player.id, net=0)


def can_refill(state: State, holder: Player | Backer) -> bool:
    """A refill is for someone with nothing at stake, who could cover the minimum only with it."""
    short = holder.stack < state.rules.min_bet * CHIP <= state.options.refill
    return short and not _has_stake(state, holder.id)


def _has_stake(state: State, player: int) -> bool:
    return state.is_in_round(player) or state.chips_of(player).staked > 0


def grant(step: Step, command: Grant) -> None:
    holder = step.stakeholder(command.player)
    if command.amount <= 0:
        raise Refusal(ErrorCode.BAD_INPUT, "A grant must be more than zero.")
    step.move(holder.id, Account.ISSUER, Account.STACK, command.amount, command.reason)
    purses.show_change(step, holder.id, command.amount)
    when = notice_facts.ARRIVING if step.state.is_in_round(holder.id) else None
    tell(step, holder, NoticeKind.CHIPS, sentences(notice_facts.given(command.amount), when))


def take_back(step: Step, command: TakeBack) -> None:
    holder = step.stakeholder(command.player)
    if command.amount <= 0:
        raise Refusal(ErrorCode.BAD_INPUT, "The amount must be more than zero.")
    if command.amount > holder.stack:
        why = _why_short(step.state, holder.id, command.amount)
        raise Refusal(ErrorCode.NOT_ENOUGH_CHIPS, f"Nothing was taken back: {why}.")
    step.move(holder.id, Account.STACK, Account.ISSUER, command.amount, command.reason)
    purses.show_change(step, holder.id, -command.amount)
    tell(step, holder, NoticeKind.CHIPS, notice_facts.taken_back(command.amount))


def _why_short(state: State, player: int, amount: int) -> str:
    held = state.chips_of(player)
    if state.is_in_round(player):
        return "their chips are in a round"
    if sum(held) < amount:
        return f"their chips come to only {chips(sum(held))}"
    return f"they have {counted_chips(sum(held))}, with {chips(held.staked)} in a bet"
