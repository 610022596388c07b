"""What a round's page plays on its felt. It never shows anything but what was recorded."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from tables.engine.blackjack import events
from tables.engine.blackjack.bets import Bet
from tables.engine.blackjack.replay import replay_record
from tables.engine.blackjack.results import BehindResult, RoundRecord, SeatResult
from tables.engine.blackjack.view import face_up
from tables.engine.cards import DECK
from tables.engine.events import Event
from tables.engine.refusal import Refusal
from tables.engine.table.events import BackersChanged, BackerView, BetChanged
from tables.engine.table.state import (
    Backed,
    Backing,
    CommittedShoe,
    Options,
    Phase,
    Player,
    Seat,
    State,
)
from tables.engine.table.view import View, view


class FeltReplay(NamedTuple):
    start: View
    bets: list[Event]
    events: list[Event]
    card_by_card: bool
    wrong_payouts: list[dict[str, int]]  # each seat whose net is not what its cards give


def felt_replay(record: RoundRecord) -> FeltReplay:
    """Card by card if the round plays again just as it was recorded, and else only its end."""
    start = _before_the_bets(record)
    try:
        again, played = replay_record(record)
    except Refusal:
        return _only_the_end(start, record, due=())
    same_decisions = [d.cards for d in again.decisions] == [d.cards for d in record.decisions]
    if not ((again.result, again.behind) == (record.result, record.behind) and same_decisions):
        return _only_the_end(start, record, due=again.result.seats)
    played = [event for event in played if not isinstance(event, events.RoundEnded)]
    if paid := [_paid_backer(each, record.result.round) for each in record.behind]:
        played.append(BackersChanged(paid, []))
    return FeltReplay(start, _bets(record), played, card_by_card=True, wrong_payouts=[])


def _bets(record: RoundRecord) -> list[Event]:
    stacks = {seat.player: seat.stack_before for seat in record.result.seats}
    bets: list[Event] = []
    for seat in record.result.seats:
        stacks[seat.player] -= _bet(seat).total
        bets.append(BetChanged(seat.seat, _bet(seat), stacks[seat.player]))
    if backers := [_betting_backer(each) for each in record.behind]:
        bets.append(BackersChanged(backers, []))
    return bets


def _betting_backer(backer: BehindResult) -> BackerView:
    stack, bet = backer.stack_before - backer.bet, Backing(backer.seat, backer.bet)
    return BackerView(player=backer.player, name=backer.name, stack=stack, net=0, bet=bet)


def _paid_backer(backer: BehindResult, round_number: int) -> BackerView:
    net, last = backer.net, Backed(round_number, backer.seat, backer.bet, backer.net, backer.nets)
    stack = backer.stack_before + net
    return BackerView(player=backer.player, name=backer.name, stack=stack, net=net, last=last)


def _spots_of(record: RoundRecord, player: int) -> list[SeatResult]:
    return [seat for seat in record.result.seats if seat.player == player]


def _only_the_end(start: View, record: RoundRecord, due: Sequence[SeatResult]) -> FeltReplay:
    seats = record.result.seats
    payouts: list[Event] = [
        events.Settled(
            seat.seat, seat, seat.stack_before + sum(s.net for s in _spots_of(record, seat.player))
        )
        for seat in seats
    ]
    wrong = [
        {"seat": seat.seat, "recorded": seat.net, "due": right.net}
        for seat, right in zip(seats, due, strict=False)
        if seat.net != right.net
    ]
    ended = _as_it_ended(start, record)
    return FeltReplay(ended, [], payouts, card_by_card=False, wrong_payouts=wrong)


def _bet(seat: SeatResult) -> Bet:
    return Bet(seat.bet, {side.side_bet: side.stake for side in seat.side_results})


def _before_the_bets(record: RoundRecord) -> View:
    rules = record.rules
    shoe = CommittedShoe(
        number=record.shoe,
        decks=rules.decks,
        cut=rules.cards_before_cut,
        server_seed=b"",
        commitment="",
    )
    seats = {s.seat: Seat(s.seat, s.player) for s in record.result.seats}
    players = {
        s.player: Player(id=s.player, name=s.name, seat=s.seat, bot=s.bot, stack=s.stack_before)
        for s in reversed(record.result.seats)  # so that the lowest seat is their own
    }
    start = view(
        State(
            rules=rules,
            options=Options(clocks=False),
            shoe=shoe,
            seats=seats,
            players=players,
            round_number=record.result.round,
        )
    )
    remaining = rules.decks * len(DECK) - record.first_card
    return replace(
        start,
        shoe=replace(start.shoe, remaining=remaining),
        seats=[replace(seat, can_add_spot=False, can_drop_spot=False) for seat in start.seats],
        can_bet_behind=False,
    )


def _as_it_ended(start: View, record: RoundRecord) -> View:
    result = record.result
    seats = [
        replace(
            shown,
            stack=seat.stack_before - sum(s.staked for s in _spots_of(record, seat.player)),
            bet=_bet(seat),
            hands=[
                face_up(hand.cards, hand.stake, split=len(seat.hands) > 1) for hand in seat.hands
            ],
            insurance=seat.insurance,
            side_results=seat.side_results,
        )
        for shown, seat in zip(start.seats, result.seats, strict=True)
    ]
    dealer = face_up(result.dealer)
    return replace(start, phase=Phase.PLAYING, dealer=dealer, seats=seats, awaited=[])
