"""The end of a round: every stake is judged and paid."""

from collections.abc import Sequence

from tables.engine.blackjack import events, pace, payouts, verdicts
from tables.engine.blackjack.hand import score
from tables.engine.blackjack.results import (
    BehindResult,
    HandResult,
    Outcome,
    RoundRecord,
    RoundResult,
    SeatResult,
    SideResult,
)
from tables.engine.blackjack.round import Spot, StakeBehind
from tables.engine.blackjack.step import RoundStep
from tables.engine.cards import Card
from tables.engine.chips import Account
from tables.engine.facts import as_fact
from tables.engine.text import Fact


def settle(step: RoundStep) -> None:
    _end_round(step, void=None)


def void_round(step: RoundStep, reason: str) -> None:
    """End the round as it stands, returning every stake."""
    _end_round(step, void=as_fact(reason))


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
        behind=step.behind,
    )


def _end_round(step: RoundStep, void: Fact | None) -> None:
    round_ = step.round
    step.result = result = RoundResult(
        round=round_.number,
        dealer=round_.dealer,
        dealer_total=score(round_.dealer).total,
        seats=tuple(_seat_result(step, round_.spots[seat], void) for seat in sorted(round_.spots)),
        void=void,
    )
    by_seat = sorted(round_.behind.values(), key=lambda backing: backing.seat)
    step.behind = tuple(_behind_result(step, backing, void) for backing in by_seat)
    for index, played in enumerate(result.seats):
        _pay(step, played)
        stack, pause = step.round.stacks[played.player], 0 if index else pace.VERDICT
        step.emit(events.Settled(played.seat, played, stack, after=pause))
    for backed in step.behind:
        _pay(step, backed)
    step.emit(events.RoundEnded(result.round, void, after=pace.RESULTS))


def _seat_result(step: RoundStep, spot: Spot, void: Fact | None) -> SeatResult:
    round_ = step.round
    hands = _judge(step, spot, spot.bet.amount, [hand.stake for hand in spot.hands], void)
    if void is None:
        insurance_net = payouts.insurance_net(spot.insurance, score(round_.dealer))
        sides = spot.side_results
    else:
        insurance_net = 0
        sides = tuple(SideResult(*side_bet, "void", 0) for side_bet in spot.bet.side_bets.items())
    return SeatResult(
        seat=spot.seat,
        player=spot.player,
        name=spot.name,
        bot=spot.bot,
        stack_before=round_.stacks[spot.player] + round_.staked_by(spot.player),
        bet=spot.bet.amount,
        hands=tuple(hands),
        insurance=spot.insurance,
        insurance_net=insurance_net,
        side_results=sides,
        net=sum(hand.net for hand in hands) + insurance_net + sum(side.net for side in sides),
    )


def _behind_result(step: RoundStep, backing: StakeBehind, void: Fact | None) -> BehindResult:
    hands = _judge(step, step.round.spots[backing.seat], backing.bet, backing.stakes, void)
    return BehindResult(
        seat=backing.seat,
        player=backing.player,
        name=backing.name,
        stack_before=step.round.stacks[backing.player] + sum(backing.stakes),
        bet=backing.bet,
        stakes=backing.stakes,
        nets=tuple(hand.net for hand in hands),
    )


def _judge(
    step: RoundStep, spot: Spot, bet: int, stakes: Sequence[int], void: Fact | None
) -> list[HandResult]:
    if void is None:
        return payouts.hand_results(step.rules, spot, score(step.round.dealer), bet, stakes)
    return [
        HandResult(hand.cards, score(hand.cards).total, stake, Outcome.VOID, verdicts.VOID, 0)
        for hand, stake in zip(spot.hands, stakes, strict=True)
    ]


def _pay(step: RoundStep, result: SeatResult | BehindResult) -> None:
    player, net = result.player, result.net
    if net > 0:
        step.move(player, Account.HOUSE, Account.STAKE, net, "won")
    else:
        step.move(player, Account.STAKE, Account.HOUSE, -net, "lost")
    step.move(player, Account.STAKE, Account.STACK, result.staked + net, "paid")
