"""Coming to the table, taking more of its seats, and leaving it."""

from collections.abc import Sequence

from msgspec.structs import replace

from tables.engine.blackjack.bets import Bet
from tables.engine.refusal import ErrorCode, Refusal
from tables.engine.table import (
    backers,
    betting,
    events,
    line,
    notice_facts,
    notices,
    presence,
    purses,
    rebet,
)
from tables.engine.table.commands import AddSpot, DropSpot, Leave, Rename, Sit, SitOut
from tables.engine.table.state import LeaveReason, NoticeKind, Player, Seat, State
from tables.engine.table.step import Step
from tables.engine.table.vacancies import vacancies
from tables.engine.text import Fact, msg, nmsg

BREAK_MS = 600_000


def sit(step: Step, command: Sit) -> None:
    state, id_ = step.state, command.player
    presence.check_welcome(state, id_)
    if step.mode.host_only and state.options.host != id_ and not command.bot:
        raise Refusal(ErrorCode.NOT_ALLOWED, msg("This is someone else’s practice table."))
    if id_ in state.players:
        raise Refusal(ErrorCode.ALREADY_SEATED, msg("You already have a seat at this table."))
    if command.chips < 0:
        raise Refusal(ErrorCode.BAD_INPUT, "A stack cannot be negative.")
    if command.server:
        presence.arrive(step, id_, command.server)
    number = _find_seat(step, command)
    if number is None:
        line.join(step, id_, command.name)
        return
    _clear(step, number)
    player = Player(id=id_, name=command.name, seat=number, bot=command.bot, idle_since=step.now)
    if id_ in state.backers:  # their stack comes with them, and a stake in the round plays on
        betting.return_bet_behind(step, id_)
        player = replace(player, stack=step.state.backers[id_].stack)
        backers.forget(step, id_)
    _occupy(step, Seat(number, id_))
    put_player(step, player)
    purses.bring_stack(step, id_, command.chips, "sat down")
    step.emit(events.Sat(number, id_, command.name))
    line.leave(step, id_, notice_facts.SEATED)


def add_spot(step: Step, command: AddSpot) -> None:
    state, player = step.state, step.seated(command.player)
    presence.check_welcome(state, player.id)
    if len(state.seats_of(player.id)) >= state.rules.max_spots:
        limit = nmsg(
            "A player may have %(count)s spot at this table.",
            "A player may have %(count)s spots at this table.",
            state.rules.max_spots,
        )
        raise Refusal(ErrorCode.NOT_ALLOWED, limit)
    if player.leaving:
        raise Refusal(ErrorCode.NOT_ALLOWED, notice_facts.LEFT)
    if player.bot:
        raise Refusal(ErrorCode.NOT_ALLOWED, "A bot plays one spot.")
    nearest = sorted(_numbers(state, command.seat), key=lambda number: abs(number - player.seat))
    if not has_room_for_a_spot(state) or not (found := vacancies(state, nearest, extras=False)):
        raise _taken(command.seat)
    _clear(step, found[0])
    _occupy(step, Seat(found[0], player.id, last_bet=_latest_bet(state, player)))
    step.update_player(player.id, ready=False)
    step.emit(events.SpotAdded(found[0], player.id))


def _latest_bet(state: State, player: Player) -> Bet | None:
    """On their own seat. A bet in play becomes its `last_bet` only when the round ends."""
    spot = state.round.spots.get(player.seat) if state.round else None
    return spot.bet if spot and spot.player == player.id else state.seats[player.seat].last_bet


def has_room_for_a_spot(state: State) -> bool:
    """Anyone who is waiting in line comes first. Every view asks, so the usual cases are quick."""
    if not state.options.open or (state.line and line.is_waiting(state)):
        return False
    if len(state.seats) < state.rules.seat_count:
        return True
    return len(state.people) < len(state.players) and bool(vacancies(state, extras=False))


def drop_spot(step: Step, command: DropSpot) -> None:
    (seat,) = step.seats_named(command.player, command.seat)
    if len(step.state.seats_of(seat.player)) == 1:
        raise Refusal(ErrorCode.ILLEGAL_ACTION, msg("That is your only seat."))
    if step.state.is_dealt_in(seat.number):
        raise Refusal(ErrorCode.ILLEGAL_ACTION, msg("Give up that spot when this round has ended."))
    _drop(step, seat)


def leave(step: Step, command: Leave) -> None:
    state, player = step.state, command.player
    if player in state.backers:
        backers.send_home(step, player, LeaveReason.LEFT)
    elif not line.has(state, player):
        unseat(step, step.seated(player), step.mode.reason_for_leaving(state))
    line.leave(step, player)


def sit_out(step: Step, command: SitOut) -> None:
    player = step.seated(command.player)
    if command.on:
        rebet.turn_off(step, player)
        betting.return_bets_of(step, player.id)
    break_until = step.now + BREAK_MS if command.on else 0
    step.update_player(player.id, sitting_out=command.on, break_until=break_until)
    step.emit(events.SeatChanged(player.seat))


def rename(step: Step, command: Rename) -> None:
    """A round in play is recorded under the name that it was dealt to.

    An assigned seat gets its new name from the next `Assignment`, which tells namesakes apart.
    """
    is_assigned = step.mode.assigned and command.player in step.state.players
    if not is_assigned and step.state.stakeholder(command.player):
        step.update_stakeholder(command.player, name=command.name)
    line.rename(step, command.player, command.name)
    purses.rename(step, command.player, command.name)
    if last := step.state.last:
        played = tuple(
            replace(each, name=command.name) if each.player == command.player else each
            for each in last.seats
        )
        step.update(last=replace(last, seats=played))
    step.emit(events.Renamed(command.player, command.name))


def unseat(step: Step, player: Player, reason: LeaveReason) -> None:
    """Free a player's seats now, or once they have been paid if they are in the round."""
    if step.state.is_in_round(player.id):
        step.update_player(player.id, leaving=reason)
        step.emit(events.SeatChanged(player.seat))
        return
    for seat in step.state.seats_of(player.id):
        if seat.number != player.seat:
            _drop(step, seat)
    if reason is LeaveReason.OUT:
        backers.return_bets(step, notice_facts.PLAYER_OUT, player.seat)
    _vacate(step, player.seat)
    player = step.state.players[player.id]
    purses.put_away_stack(step, player.id)
    forget_player(step, player.id)
    step.emit(events.Left(player.seat, player.id, player.name, reason))
    step.mode.after_leaving(step, player, reason)


def fit_seats(step: Step) -> None:
    """After the rules change, keep the extra spots and then the players that there is room for."""
    rules = step.state.rules
    for seat in reversed(step.state.seats.values()):
        held = len(step.state.seats_of(seat.player))
        is_extra = seat.number != step.state.players[seat.player].seat
        if (is_extra and held > rules.max_spots) or (held > 1 and seat.number > rules.seat_count):
            _drop(step, seat, notice_facts.RULES_CHANGED)
    for player in step.state.players.values():
        if player.seat <= rules.seat_count:
            continue
        if player.bot or not (found := vacancies(step.state)):
            unseat(step, player, LeaveReason.NO_ROOM)
            continue
        seat = step.state.seats[player.seat]
        _clear(step, found[0])
        _vacate(step, seat.number)
        _occupy(step, Seat(found[0], player.id, last_bet=seat.last_bet))
        put_player(step, step.update_player(player.id, seat=found[0]))
        step.emit(events.SeatChanged(found[0]))


def put_player(step: Step, player: Player) -> None:
    players = {**step.state.players, player.id: player}.values()
    step.update(players={each.id: each for each in sorted(players, key=lambda each: each.seat)})


def forget_player(step: Step, player: int) -> None:
    step.update(players={id_: each for id_, each in step.state.players.items() if id_ != player})


def _find_seat(step: Step, command: Sit) -> int | None:
    """None if there is none just now, and the player will wait."""
    state, count = step.state, step.state.rules.seat_count
    numbers = list(_numbers(state, command.seat))
    if command.wait:
        numbers.sort(key=lambda number: abs(number - (count + 1) / 2))
    ahead = line.ahead_of(state, command.player)
    found = vacancies(state, numbers, bots=not command.bot, extras=not command.bot)
    # A seat that someone has is given up by name only if it is an extra spot and none is free.
    if command.seat in state.seats and (
        not found or state.players[state.seats[found[0]].player].bot or len(state.seats) < count
    ):
        raise _taken(command.seat)
    if found and not ahead:
        return found[0]
    if command.wait:
        return None
    if command.bot or len(state.people) + ahead >= count:
        raise _taken(None)
    if len(state.people) < len(state.players):
        message = msg("A bot will give up its seat when this round ends.")
    else:
        message = msg("A seat will be free when this round ends.")
    raise Refusal(ErrorCode.WAIT_FOR_SEAT, message)


def _numbers(state: State, named: int | None) -> Sequence[int]:
    count = state.rules.seat_count
    if named is None:
        return range(1, count + 1)
    if not 1 <= named <= count:
        raise Refusal(ErrorCode.BAD_INPUT, msg("Seats here are 1 to %(last)s.", last=count))
    return [named]


def _taken(named: int | None) -> Refusal:
    if named is None:
        return Refusal(ErrorCode.SEAT_TAKEN, msg("Every seat is taken."))
    return Refusal(ErrorCode.SEAT_TAKEN, msg("Seat %(seat)s is taken.", seat=named))


def _clear(step: Step, number: int) -> None:
    """Free one of the `vacancies`, if a bot or an extra spot is in it."""
    if seat := step.state.seats.get(number):
        holder = step.state.players[seat.player]
        if holder.seat == number:
            unseat(step, holder, LeaveReason.NO_ROOM)
        else:
            _drop(step, seat, notice_facts.NEEDED_BY_ANOTHER)


def _drop(step: Step, seat: Seat, why: Fact | None = None) -> None:
    """One of a player's several seats. `why` is told to a player who did not ask for this."""
    _vacate(step, seat.number)
    player = step.state.players[seat.player]
    if player.seat == seat.number:
        put_player(step, replace(player, seat=step.state.seats_of(player.id)[0].number))
    step.emit(events.SpotDropped(seat.number, player.id))
    if why:
        returned = notice_facts.BET_RETURNED if seat.bet else None
        text = notice_facts.sentences(notice_facts.spot_lost(seat.number), why, returned)
        notices.tell(step, player, NoticeKind.SPOT, text)


def _occupy(step: Step, seat: Seat) -> None:
    step.update(seats=dict(sorted({**step.state.seats, seat.number: seat}.items())))


def _vacate(step: Step, number: int) -> None:
    """Every stake on the seat goes back."""
    betting.return_bets(step, [step.state.seats[number]])
    backers.return_bets(step, notice_facts.SEAT_GIVEN_UP, number)
    step.update(seats={n: seat for n, seat in step.state.seats.items() if n != number})
