"""A tournament's table: it seats whom it is told to, keeps their scores, and closes when done."""

from msgspec.structs import replace

from tables.engine.blackjack.events import RoundEnded
from tables.engine.chips import CHIP
from tables.engine.refusal import ErrorCode, Refusal
from tables.engine.table import button, carry_over, events, presence, rebet, rounds, seats
from tables.engine.table.commands import Command, Direct, Leave, Sit, VoidRound
from tables.engine.table.heat_state import Contestant, Heat, Scorecard
from tables.engine.table.state import LeaveReason, State
from tables.engine.table.step import Step

# For everyone to hear who is through, and to find the final's table.
BEFORE_THE_FINAL_MS = 5000
ENDED = "The tournament was ended."


def direct(step: Step, command: Direct) -> None:
    if not step.state.options.open:
        return
    terms, heat = command.terms, step.state.heat
    if heat is None:
        opens_at = step.now + BEFORE_THE_FINAL_MS if terms.final else 0
        step.update(heat=Heat(terms=terms, opens_at=opens_at))
    elif terms != heat.terms:
        step.update(heat=replace(heat, terms=terms))
        step.emit(events.TournamentChanged())
    for contestant in command.field:
        _follow(step, contestant)
    if not step.heat.button:
        seat = step.state.seat_of(command.button)
        button.put_at(step, seat.number if seat else 1)
    if command.at_once and step.state.round:
        rounds.void(step, VoidRound(ENDED))


def _follow(step: Step, contestant: Contestant) -> None:
    player, name, chips = contestant.player, contestant.name, step.heat.terms.chips
    for guest in step.heat.cards.keys() & contestant.formerly:
        step.update(heat=step.heat.with_card_passed(guest, player))
        if guests_seat := step.state.seat_of(guest):
            carry_over.pass_seat(step, guests_seat, player, name)
    if player not in step.heat.cards:
        step.update(heat=step.heat.with_card(player, Scorecard((chips,), exit=contestant.exit)))
        if not contestant.exit:
            seats.sit(step, Sit(player, name, chips, bot=contestant.bot, wait=True))
            step.update_seat(step.seat_of(player).number, absent=contestant.absent)
            if step.state.round is None:
                step.update(countdown=None)  # a latecomer has the whole time to bet
    elif seat := step.state.seat_of(player):
        if name != seat.name:
            step.update_seat(seat.number, name=name)
            step.emit(events.SeatChanged(seat.number))
        if contestant.exit and not seat.leaving:
            seats.unseat(step, step.state.seats[seat.number], LeaveReason(contestant.exit))


def sit(step: Step, command: Sit) -> None:
    """A client that asks for the seat that it has been given is not at fault."""
    if step.state.seat_of(command.player) is None:
        raise Refusal(ErrorCode.NOT_ALLOWED, "The tournament gives out this table’s seats.")
    if command.server:
        presence.arrive(step, command.player, command.server)


def leave(step: Step, command: Leave) -> None:
    """Someone who has played every round gives up nothing by standing up."""
    done = step.heat.is_decided and step.state.round is None
    reason = LeaveReason.FINISHED if done else LeaveReason.LEFT
    seats.unseat(step, step.seat_of(command.player), reason)


def refuse_chips(step: Step, _: Command) -> None:
    raise Refusal(ErrorCode.NOT_ALLOWED, "In a tournament, chips are only won and lost.")


def between_rounds(step: Step) -> None:
    """Score any round that has just ended, and see who is left to play the next."""
    result = step.record.result if step.record else None
    if result and not result.void:
        step.update(heat=step.heat.with_round(result, step.now))
        button.put_at(step, step.heat.button + 1)
    for seat in step.state.seats.values():
        if seat.leaving:
            seats.unseat(step, seat, seat.leaving)
        elif not seat.bet and seat.stack < step.state.rules.min_bet * CHIP:
            seats.unseat(step, seat, LeaveReason.OUT)
    if step.heat.is_decided:
        _wind_up(step)


def _wind_up(step: Step) -> None:
    for seat in step.state.seats.values():
        rebet.turn_off(step, seat)
    if step.state.options.open and not step.record and step.now >= step.state.busy_until:
        for seat in step.state.seats.values():
            seats.unseat(step, seat, LeaveReason.FINISHED)
        step.update(options=replace(step.state.options, open=False))
        step.emit(events.OptionsChanged(step.state.options))


def closes_at(state: State) -> int | None:
    """A table that is done stays open until its last results have been shown."""
    done = state.heat and state.heat.is_decided and state.round is None
    return state.busy_until if done and state.options.open else None


def note_landing(step: Step) -> None:
    """When this step's result will be on the screens. Call it once its pauses are known."""
    if step.record is None or step.record.result.void:
        return
    shown_for = sum(event.after for event in step.events if isinstance(event, RoundEnded))
    earlier = step.heat.landings[:-1]
    lands_at = max(step.state.busy_until - shown_for, step.now, *earlier[-1:])
    step.update(heat=replace(step.heat, landings=(*earlier, lands_at)))
