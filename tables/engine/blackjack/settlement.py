"""The end of a round: every box is judged and paid."""

from collections.abc import Callable

from tables.engine.blackjack import events, pace, payouts, verdicts
from tables.engine.blackjack.hand import score
from tables.engine.blackjack.results import (
    HandResult,
    Outcome,
    RoundRecord,
    RoundResult,
    SeatResult,
    SideResult,
)
from tables.engine.blackjack.round import Box, Hand
from tables.engine.blackjack.step import RoundStep
from tables.engine.cards import Card
from tables.engine.chips import Account
from tables.engine.facts import as_fact
from tables.engine.text import Fact


def settle(step: RoundStep) -> None:
    dealer = score(step.round.dealer)

    def judge(box: Box) -> SeatResult:
        hands = payouts.hand_results(step.rules, box, dealer)
        insurance_net = payouts.insurance_net(box.insurance, dealer)
        return _seat_result(box, hands, insurance_net, list(box.side_results))

    _end_round(step, judge, void=None)


def void_round(step: RoundStep, reason: str) -> None:
    """End the round as it stands, returning every stake."""

    def returned(hand: Hand) -> HandResult:
        total = score(hand.cards).total
        return HandResult(hand.cards, total, hand.stake, Outcome.VOID, verdicts.VOID, 0)

    def judge(box: Box) -> SeatResult:
        sides = [SideResult(name, stake, "void", 0) for name, stake in box.bet.side_bets.items()]
        return _seat_result(box, [returned(hand) for hand in box.hands], 0, sides)

    _end_round(step, judge, void=as_fact(reason))


def record_of(step: RoundStep, shoe: int, cards: tuple[Card, ...], now: int) -> RoundRecord:
    """The record of a round that is over. `cards` are all that it drew from that shoe."""
    assert step.result is not None
    return RoundRecord(
        rules=step.rules,
        shoe=shoe,
        first_card=step.round.first_card,
        first_seat=step.round.first_seat,
        cards=cards,
        decisions=step.round.decisions,
        started_at=step.round.started_at,
        ended_at=now,
        result=step.result,
    )


def _seat_result(
    box: Box, hands: list[HandResult], insurance_net: int, sides: list[SideResult]
) -> SeatResult:
    return SeatResult(
        seat=box.seat,
        player=box.player,
        name=box.name,
        bot=box.bot,
        stack_before=box.stack + box.staked,
        bet=box.bet.amount,
        hands=tuple(hands),
        insurance=box.insurance,
        insurance_net=insurance_net,
        side_results=tuple(sides),
        net=sum(hand.net for hand in hands) + insurance_net + sum(side.net for side in sides),
    )


def _end_round(step: RoundStep, judge: Callable[[Box], SeatResult], void: Fact | None) -> None:
    round_ = step.round
    step.result = result = RoundResult(
        round=round_.number,
        dealer=round_.dealer,
        dealer_total=score(round_.dealer).total,
        seats=tuple(judge(round_.boxes[seat]) for seat in sorted(round_.boxes)),
        void=void,
    )
    for index, seat_result in enumerate(result.seats):
        stack = _pay(step, seat_result).stack
        pause = 0 if index else pace.VERDICT
        step.emit(events.Settled(seat_result.seat, seat_result, stack, after=pause))
    step.emit(events.RoundEnded(result.round, void, after=pace.RESULTS))


def _pay(step: RoundStep, result: SeatResult) -> Box:
    seat, net = result.seat, result.net
    step.move(seat, Account.HOUSE, Account.STAKE, max(net, 0), "won")
    step.move(seat, Account.STAKE, Account.HOUSE, max(-net, 0), "lost")
    return step.move(seat, Account.STAKE, Account.STACK, result.staked + net, "paid")
