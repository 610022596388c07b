"""The end of a round: pay every seat, write the record, clear the table."""

from collections.abc import Callable

from tables.engine.blackjack import events, pace, payouts
from tables.engine.blackjack.hand import score
from tables.engine.blackjack.results import (
    HandResult,
    Outcome,
    RoundRecord,
    RoundResult,
    SeatResult,
    SideResult,
)
from tables.engine.blackjack.state import Hand, Seat
from tables.engine.blackjack.step import Step
from tables.engine.chips import Account


def settle(step: Step) -> None:
    rules, dealer = step.state.rules, score(step.round.dealer)

    def judge(seat: Seat) -> SeatResult:
        hands = [payouts.hand_result(rules, seat, hand, dealer) for hand in seat.hands]
        insurance_net = payouts.insurance_net(seat.insurance, dealer)
        return _seat_result(seat, hands, insurance_net, list(seat.side_results))

    _end_round(step, judge, void=None)


def void_round(step: Step, reason: str) -> None:
    """End the round as it stands, returning every stake."""

    def returned(hand: Hand) -> HandResult:
        return HandResult(hand.cards, score(hand.cards).total, hand.stake, Outcome.VOID, "Void", 0)

    def judge(seat: Seat) -> SeatResult:
        assert seat.bet is not None
        sides = [SideResult(name, stake, "void", 0) for name, stake in seat.bet.side_bets.items()]
        return _seat_result(seat, [returned(hand) for hand in seat.hands], 0, sides)

    _end_round(step, judge, void=reason)


def _seat_result(
    seat: Seat, hands: list[HandResult], insurance_net: int, sides: list[SideResult]
) -> SeatResult:
    assert seat.bet is not None
    return SeatResult(
        seat=seat.number,
        player=seat.player,
        name=seat.name,
        bot=seat.bot,
        stack_before=seat.stack + seat.staked,
        bet=seat.bet.amount,
        hands=tuple(hands),
        insurance=seat.insurance,
        insurance_net=insurance_net,
        side_results=tuple(sides),
        net=sum(hand.net for hand in hands) + insurance_net + sum(side.net for side in sides),
    )


def _end_round(step: Step, judge: Callable[[Seat], SeatResult], void: str | None) -> None:
    state, round_ = step.state, step.round
    result = RoundResult(
        round=state.round_number,
        dealer=round_.dealer,
        dealer_total=score(round_.dealer).total,
        seats=tuple(judge(seat) for seat in state.bettors),
        void=void,
    )
    for index, seat_result in enumerate(result.seats):
        stack = _pay(step, seat_result).stack
        pause = 0 if index else pace.VERDICT
        step.emit(events.Settled(seat_result.seat, seat_result, stack, after=pause))
    step.emit(events.RoundEnded(result.round, void, after=pace.RESULTS))
    step.record = RoundRecord(
        rules=state.rules,
        shoe=state.shoe.number,
        first_card=round_.first_card,
        cards=state.shoe.shoe.cards[round_.first_card : state.shoe.shoe.position],
        decisions=round_.decisions,
        started_at=round_.started_at,
        ended_at=step.now,
        result=result,
    )
    step.update(round=None, round_number=state.round_number + 1, last=result)
    step.ask()


def _pay(step: Step, result: SeatResult) -> Seat:
    number, net = result.seat, result.net
    step.move(number, Account.HOUSE, Account.STAKE, max(net, 0), "won")
    step.move(number, Account.STAKE, Account.HOUSE, max(-net, 0), "lost")
    seat = step.move(number, Account.STAKE, Account.STACK, result.staked + net, "paid")
    return step.update_seat(
        number,
        stack=seat.stack + seat.arriving,
        arriving=0,
        bet=None,
        last_bet=seat.bet,
        seed=None,
        hands=(),
        insurance=0,
        side_results=(),
        stand_ahead=False,
        idle_since=step.now,
    )
