"""Where the table calls the game: it hands a round its stakes, and takes the chips back after."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from msgspec.structs import replace

from tables.engine.blackjack import pace, play, settlement
from tables.engine.blackjack.actions import Action, DecidedBy
from tables.engine.blackjack.events import RoundEnded, Settled
from tables.engine.blackjack.legal import has_turn_to_come
from tables.engine.blackjack.results import RoundResult
from tables.engine.blackjack.round import Round, Spot, in_order_from
from tables.engine.blackjack.step import RoundStep
from tables.engine.chips import Account
from tables.engine.facts import as_fact
from tables.engine.refusal import ErrorCode, Refusal
from tables.engine.shoe import EmptyShoe
from tables.engine.table import (
    backers,
    button,
    carry_over,
    events,
    notice_facts,
    notices,
    rebet,
    seats,
    shoes,
    showdown,
)
from tables.engine.table.commands import Act, Recover, StandAhead, VoidRound
from tables.engine.table.state import NoticeKind, Player, RetireReason, Seat, State
from tables.engine.table.step import Step
from tables.engine.text import msg

TOO_LATE = msg("That move came too late and was not played: the table had moved on.")


def deal(step: Step) -> None:
    """Close the bets and deal."""
    shuffling = not step.state.shoe.shuffled
    if shuffling:
        shoes.shuffle_shoe(step)
    state, spots = step.state, {}
    stacks: dict[int, int] = {}
    behind = backers.deal_in(step, stacks)
    first_seat = button.first_seat(state)
    for number in in_order_from(first_seat, state.seats):
        seat = state.seats[number]
        if seat.bet:
            player = state.players[seat.player]
            stacks[player.id] = player.stack
            spots[number] = Spot(
                seat=number, player=player.id, name=player.name, bot=player.bot, bet=seat.bet
            )
    # Rebet repeats the round as it was played, so a spot that sits it out forgets its last bet.
    cleared = {
        number: replace(seat, bet=None, last_bet=seat.last_bet if seat.bet else None)
        for number, seat in state.seats.items()
        if seat.player in stacks
    }
    for player in state.players.values():
        if player.id in stacks:
            step.update_player(player.id, stack=0, ready=False, rounds_missed=0)
        else:
            _miss_round(step, player)
    round_ = Round(
        number=state.round_number,
        spots=spots,
        stacks=stacks,
        behind=behind,
        first_seat=first_seat,
        started_at=step.now,
        first_card=state.shoe.order.position,
    )
    step.update(seats=state.seats | cleared, round=round_, last=None)
    with _playing(step) as game:
        play.deal(game, pause=pace.SHUFFLE if shuffling else 0)


def _miss_round(step: Step, player: Player) -> None:
    if step.now >= step.state.grace_until:
        absent = not (player.bot or player.sitting_out)
        step.update_player(player.id, rounds_missed=player.rounds_missed + 1, absent=absent)
    rebet.stop(step, player, notice_facts.AWAY if player.away else notice_facts.OUT_OF_TIME)


def act(step: Step, command: Act) -> None:
    step.seated(command.player)
    if command.decision != step.state.decision:
        raise Refusal(ErrorCode.STALE, TOO_LATE)
    for seat in step.state.awaited:
        if seat.player == command.player and command.seat in (None, seat.number):
            with _playing(step) as game:
                play.decide(game, seat.number, command.action)
            return
    raise Refusal(ErrorCode.NOT_YOUR_TURN, msg("It is not your turn."))


def time_out(step: Step) -> None:
    """Those whose time has run out are absent, so `decide_for_absent` plays for them."""
    for player in step.state.players_at(step.state.awaited):
        step.update_player(player.id, absent=True)
        step.timed_out += (player.id,)
        notices.tell(step, player, NoticeKind.TIMED_OUT, notice_facts.DECIDED_FOR_YOU)


def move_dealer(step: Step) -> None:
    with _playing(step) as game:
        play.dealer_move(game)


def decide_for_absent(step: Step) -> None:
    """Take the decisions that the table need not wait for, until it comes to one that it must."""
    while awaited := step.state.awaited:
        players = step.state.players
        if len(awaited) == 1 and _decides_in_person(awaited[0], players[awaited[0].player]):
            return  # as after most commands
        if leaver := next((seat for seat in awaited if players[seat.player].leaving), None):
            with _playing(step) as game:
                play.decide_for(game, leaver.number, DecidedBy.LEAVING)
        elif awaited[0].stand_ahead and step.state.round and step.state.round.turn:
            with _playing(step) as game:
                play.decide(game, awaited[0].number, Action.STAND)
        elif absentee := next((seat for seat in awaited if _is_given_up_on(step, seat)), None):
            with _playing(step) as game:
                play.decide_for(game, absentee.number, DecidedBy.CLOCK)
        else:
            return


def _decides_in_person(seat: Seat, player: Player) -> bool:
    return not (player.leaving or player.absent or seat.stand_ahead)


def _is_given_up_on(step: Step, seat: Seat) -> bool:
    absent = step.state.players[seat.player].absent
    return absent and (not step.mode.waits_for_absent or seat.player in step.timed_out)


def stand_ahead(step: Step, command: StandAhead) -> None:
    named = step.seats_named(command.player, command.seat)
    if command.round != step.state.round_number:
        raise Refusal(ErrorCode.STALE, msg("That round is over."))
    if not (to_come := [seat for seat in named if can_stand_ahead(step.state, seat)]):
        raise Refusal(
            ErrorCode.ILLEGAL_ACTION, msg("You have no turn still to come in this round.")
        )
    for seat in to_come:
        step.update_seat(seat.number, stand_ahead=command.on)
        step.emit(events.SeatChanged(seat.number))


def can_stand_ahead(state: State, seat: Seat) -> bool:
    round_ = state.round
    if round_ is None or seat.number not in round_.spots:
        return False
    return has_turn_to_come(round_, seat.number) and not state.players[seat.player].leaving


def void(step: Step, command: VoidRound) -> None:
    if command.round not in (None, step.state.round_number):
        raise Refusal(ErrorCode.STALE, f"Round {command.round} has already ended.")
    if step.state.round is None:
        raise Refusal(ErrorCode.ILLEGAL_ACTION, "No round is being played.")
    with _playing(step) as game:
        settlement.void_round(game, command.reason)


def recover(step: Step, command: Recover) -> None:
    """Void a round whose cards were lost with the table's state."""
    reason = as_fact(command.reason)
    for player, stake in command.stakes.items():
        if stake:
            step.move(player, Account.STAKE, Account.STACK, stake, "round void")
            notices.tell_void(step, step.stakeholder(player), stake, reason)
    number = step.state.round_number
    step.emit(RoundEnded(number, reason))
    result = RoundResult(round=number, dealer=(), dealer_total=0, seats=(), void=reason)
    step.update(round_number=number + 1, last=result)
    seats.fit_seats(step)
    shoes.retire_shoe(step, RetireReason.ROUND_VOID)


@contextmanager
def _playing(step: Step) -> Iterator[RoundStep]:
    """Hand the round to the game, with the table's shoe to draw from, and take it back."""
    round_ = step.state.round
    assert round_ is not None
    draw = partial(shoes.draw, step, round_.first_card)
    stops = partial(step.mode.stops_for_dealer, step.state)
    game = RoundStep(step.state.rules, round_, draw, step.emit, stops)
    try:
        yield game
    except EmptyShoe:
        settlement.void_round(game, notice_facts.RAN_OUT)
    step.transfers += game.transfers
    step.update(round=game.round)
    _open_questions(step, game.questions)
    if game.result:
        _finish(step, game, game.result)


def _finish(step: Step, game: RoundStep, result: RoundResult) -> None:
    state, stacks = step.state, game.round.stacks
    # The game does not know of chips that were granted mid-round, or of who has signed in.
    for place, event in enumerate(step.events):
        if isinstance(event, Settled):
            player = state.players[state.seats[event.seat].player]
            in_round = event.stack if player.id == event.result.player else 0
            step.events[place] = replace(event, stack=player.stack + in_round)
    for id_, stack in stacks.items():
        if holder := state.stakeholder(id_):
            step.update_stakeholder(id_, stack=holder.stack + stack)
        else:
            carry_over.return_guest_chips(step, id_, stack)
    _note_results(step, game.round, result)
    cards = state.shoe.order.dealt[game.round.first_card :]
    step.record = settlement.record_of(game, state.shoe.number, cards, step.now)
    if result.void and showdown.is_on(step.before):
        step.record = replace(step.record, void_in_showdown=True)
    notices.tell_round_ended(step, step.record)
    step.update(round=None, round_number=state.round_number + 1, last=result)
    backers.after_round(step, step.record)
    _open_questions(step, 1)  # the next round's bets


def _note_results(step: Step, round_: Round, result: RoundResult) -> None:
    for played in result.seats:
        player = step.state.players[step.state.seats[played.seat].player]
        own = player.id == played.player  # or else it was dealt to the guest that they were
        last_bet = round_.spots[played.seat].bet if own else None
        step.update_seat(played.seat, last_bet=last_bet, stand_ahead=False)
        step.update_player(
            player.id,
            net=player.net + played.net if own else player.net,
            seed=None,
            idle_since=step.now,
            absent=player.absent and not player.bot,
        )


def _open_questions(step: Step, count: int) -> None:
    """Answers to earlier questions are now stale, and the countdown starts again."""
    if count:
        step.update(decision=step.state.decision + count, countdown=None)
