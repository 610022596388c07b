"""Where a stack comes from and goes back to. Some tables keep it, in a purse that also keeps score.

A kept stack stays in its player's `STACK` account, so leaving and coming back move no chips, and
the audit counts it. Bots have no purse.
"""

from msgspec.structs import replace

from tables.engine.chips import Account, Transfer
from tables.engine.refusal import ErrorCode, Refusal
from tables.engine.table import betting, events, notice_facts, notices
from tables.engine.table.state import NoticeKind, Purse, State
from tables.engine.table.step import Step
from tables.engine.text import nmsg

MOST_PURSES = 100  # of those who have sat, whom every frame lists
# The ledger's reasons. A damaged table's purses are rebuilt from these.
STARTING_STACK, REFILL, SIGNED_IN = "starting stack", "refill", "signed in"
MOVED = "changed tables"


def chips_in(state: State, purse: Purse) -> int:
    """A stake counts until it is lost."""
    return sum(state.chips_of(purse.player)) + purse.kept


def net_of(state: State, purse: Purse) -> int:
    return chips_in(state, purse) - purse.start - purse.refilled


def check_room(state: State, player: int) -> None:
    """Those in line count already, so that nobody is refused when their turn comes."""
    have_sat = (purse.player for purse in state.purses.values() if purse.has_sat)
    if len({player, *have_sat, *(waiter.player for waiter in state.line)}) > MOST_PURSES:
        message = nmsg(
            "%(count)s person has sat at this table, which is the most. Make a new one.",
            "%(count)s people have sat at this table, which is the most. Make a new one.",
            MOST_PURSES,
        )
        raise Refusal(ErrorCode.NOT_ALLOWED, message)


def bring_stack(step: Step, player: int, chips: int, why: str) -> None:
    """For someone who has just come: `chips`, or else what the table keeps or starts them with."""
    holder, seated = step.stakeholder(player), step.state.players.get(player)
    if not step.mode.keeps_stacks or (seated and seated.bot):
        step.move(player, _home(step), Account.STACK, chips, why)
        return
    purse = step.state.purses.get(player) or Purse(player, holder.name, has_sat=False)
    _store(step, replace(purse, name=holder.name, kept=0, has_sat=purse.has_sat or bool(seated)))
    step.update_stakeholder(player, stack=holder.stack + purse.kept)
    _match_start(step, player)


def put_away_stack(step: Step, player: int) -> None:
    """For someone who is going, with nothing at stake."""
    stack = step.stakeholder(player).stack
    if purse := step.state.purses.get(player):
        _store(step, replace(purse, kept=stack))
        step.update_stakeholder(player, stack=0)
    else:
        step.move(player, Account.STACK, _home(step), stack, "stood up")


def _home(step: Step) -> Account:
    return Account.ISSUER if step.mode.chips_apart else Account.BALANCE


def follow_starting_stack(step: Step) -> None:
    """Between rounds. When the host changes it, each stack changes by the same amount."""
    start = step.state.options.refill
    for player, purse in step.state.purses.items():
        if purse.start == start or not (holder := step.state.stakeholder(player)):
            continue
        if purse.start > start:
            betting.return_bets_of(step, player)
        if change := _match_start(step, player):
            show_change(step, player, change)
            notices.tell(step, holder, NoticeKind.CHIPS, notice_facts.starting_stack(start))


def show_change(step: Step, player: int, change: int, *, refill: bool = False) -> None:
    """Emit a seated player's change in chips, other than by play. Backers get `BackersChanged`."""
    if seated := step.state.players.get(player):
        if change >= 0:
            step.emit(events.ChipsAdded(seated.seat, change, refill))
        else:
            step.emit(events.ChipsTaken(seated.seat, -change))


def count_refill(step: Step, player: int, amount: int) -> None:
    if purse := step.state.purses.get(player):
        _store(step, replace(purse, refills=purse.refills + 1, refilled=purse.refilled + amount))


def rename(step: Step, player: int, name: str) -> None:
    if purse := step.state.purses.get(player):
        _store(step, replace(purse, name=name))


def pass_on(step: Step, guest: int, player: int, name: str) -> None:
    """A guest has signed in. An account that has a purse keeps it, and the guest's stays apart."""
    purses = dict(step.state.purses)
    if guest not in purses or player in purses or step.state.stakeholder(guest):
        return
    purse = purses.pop(guest)
    step.update(purses=purses | {player: replace(purse, player=player, name=name or purse.name)})
    # Even for an empty stack, since a repair learns from these whose refills they now are.
    step.transfers += [
        Transfer(guest, Account.STACK, Account.ISSUER, purse.kept, SIGNED_IN),
        Transfer(player, Account.ISSUER, Account.STACK, purse.kept, SIGNED_IN),
    ]
    step.emit(events.StackPassed(guest, player))


def send_away(step: Step, player: int) -> Purse:
    """For someone who has stood up, and is going to another table that shares its stacks."""
    purses = dict(step.state.purses)
    purse = purses.pop(player)
    step.update(purses=purses, version=step.state.version + 1)
    step.transfers.append(Transfer(player, Account.STACK, Account.ISSUER, purse.kept, MOVED))
    step.emit(events.StackMoved(player))
    return purse


def take_in(step: Step, purse: Purse) -> None:
    _store(step, purse)
    step.update(version=step.state.version + 1)
    # Even for an empty stack, since a repair learns from this which table has the purse.
    step.transfers.append(Transfer(purse.player, Account.ISSUER, Account.STACK, purse.kept, MOVED))
    step.emit(events.StackMoved(purse.player))


def _match_start(step: Step, player: int) -> int:
    """Move a stack by the change in the starting stack, as far as it can pay. Gives the amount."""
    purse = step.state.purses[player]
    change = max(step.state.options.refill - purse.start, -step.stakeholder(player).stack)
    if change > 0:
        step.move(player, Account.ISSUER, Account.STACK, change, STARTING_STACK)
    elif change < 0:
        step.move(player, Account.STACK, Account.ISSUER, -change, STARTING_STACK)
    else:
        return 0
    _store(step, replace(purse, start=purse.start + change))
    return change


def _store(step: Step, purse: Purse) -> None:
    step.update(purses=step.state.purses | {purse.player: purse})
