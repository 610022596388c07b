"""A table that may have been wound back: the original may since have shown its shoe's seed."""

from tables.engine.table import backers, betting, notice_facts, notices, rounds
from tables.engine.table.commands import Restarted, Restored, VoidRound
from tables.engine.table.notice_facts import sentences
from tables.engine.table.state import NoticeKind, RetireReason
from tables.engine.table.step import Step


def start_afresh(step: Step, _: Restored) -> None:
    """Return every stake and give up the shoe, even one that has not been shuffled."""
    state = step.state
    if state.round:
        rounds.void(step, VoidRound(notice_facts.RESTORED))
    backers.return_bets(step, notice_facts.RESTORED)
    for player in state.players.values():
        # A bet carries its player's seed, which must not be known before the shoe is committed.
        betting.return_bets_of(step, player.id)
        if not state.is_in_round(player.id):  # the others are told that their round was void
            returned = notice_facts.BET_RETURNED if state.has_bet(player.id) else None
            notices.tell(step, player, NoticeKind.VOID, sentences(notice_facts.RESTORED, returned))
    # `apply` replaces it, after any change of rules: a step has the seed for only one new shoe.
    step.update_shoe(retired=RetireReason.RESTORED)


def give_up_shoe(step: Step, _: Restarted) -> None:
    """Most restarts are not restores, so the round in play and any bets are kept.

    A learner keeps their shoe too: they may be counting it, and its chips are worth nothing.
    """
    if not step.mode.teaches:
        step.update_shoe(retired=step.state.shoe.retired or RetireReason.RESTARTED)
