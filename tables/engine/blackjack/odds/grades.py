"""A finished round, split into what the rules, the choices and the cards each contributed.

Amounts are hundredths of a chip. Results are exact; expectations are floats.
"""

from collections.abc import Collection
from typing import NamedTuple

from tables.engine.blackjack.actions import Action, DecidedBy
from tables.engine.blackjack.hand import POINTS
from tables.engine.blackjack.odds.analysis import Analysis
from tables.engine.blackjack.odds.chart import HandKind
from tables.engine.blackjack.odds.coach import NoAdvice
from tables.engine.blackjack.odds.cut_card import cut_card_effect
from tables.engine.blackjack.odds.judgement import judge
from tables.engine.blackjack.results import RoundRecord, SeatResult

# How closely two seats' results go together, since they face the same dealer's hand. See
# docs/stats.md.
SEAT_CORRELATION = 0.37


class Mistake(NamedTuple):
    """A wrong choice. Hands that share a cell of the strategy chart count as the same."""

    chosen: Action
    better: Action  # the chart's play
    holding: HandKind
    total: int  # for a pair, the points of one card
    upcard: int  # its points, the ace being 1


class Tally(NamedTuple):
    """The numbers of one round. Summing them field by field gives those of many."""

    rounds: int
    bet: int  # every stake: doubles, splits, insurance and side bets too
    net: int
    expected: float  # the net of perfect play, on average
    mistakes: float  # what the player's own choices gave up against the chart's
    lapses: float  # the same, for choices made by the clock or by leaving
    fine_points: float  # what the exact cards would have gained besides
    variance: float
    decisions: int
    best_decisions: int  # those that were no mistake


class SeatGrade(NamedTuple):
    result: SeatResult
    tally: Tally
    deviation: float  # standard deviation without side bets, which the dealer's draws do not affect
    costs: list[tuple[int, Mistake, float]]  # each with its place among the round's decisions


class RoundGrade(NamedTuple):
    seats: list[SeatGrade]
    tally: Tally  # of all the seats together


def grade_round(
    record: RoundRecord, analysis: Analysis, excused: Collection[int] = ()
) -> RoundGrade:
    """Grade a round that is not void, by the analysis of its own rules.

    The decisions at the `excused` places cost nothing, as when a count called for them.
    """
    edge = (analysis.house_edge_pct + cut_card_effect(record.rules)) / 100
    seats = [_grade_seat(record, seat, analysis, edge, excused) for seat in record.result.seats]
    total = Tally._make(map(sum, zip(*(seat.tally for seat in seats), strict=True)))
    deviations = [seat.deviation for seat in seats]
    shared = SEAT_CORRELATION * (sum(deviations) ** 2 - sum(d * d for d in deviations))
    return RoundGrade(seats, total._replace(rounds=1, variance=total.variance + shared))


def _grade_seat(
    record: RoundRecord, seat: SeatResult, analysis: Analysis, edge: float, excused: Collection[int]
) -> SeatGrade:
    upcard = record.result.dealer[0]
    costs: list[tuple[int, Mistake, float]] = []
    mistakes = lapses = fine_points = 0.0
    decisions = 0
    for place, decision in enumerate(record.decisions):
        if decision.seat != seat.seat:
            continue
        try:
            judgement = judge(analysis, decision.cards, upcard, decision.legal, decision.hand_count)
        except NoAdvice:
            continue
        cost, fine_point = (part * seat.bet for part in judgement.cost(decision.action))
        if place in excused:
            cost = fine_point = 0.0
        fine_points += fine_point
        if decision.by is not DecidedBy.PLAYER:
            lapses += cost
            continue
        decisions += 1
        if cost > 0:
            mistakes += cost
            mistake = Mistake(decision.action, judgement.chart, *judgement.row, POINTS[upcard])
            costs.append((place, mistake, cost))

    deviation = analysis.standard_deviation * seat.bet
    if costs:  # a wrong double or split puts more at stake than perfect play would
        deviation = max(deviation, sum(hand.stake for hand in seat.hands))
    expected, variance = -edge * seat.bet, deviation**2
    for side in seat.side_results:
        expected -= analysis.side_bet_edges_pct[side.side_bet] / 100 * side.stake
        variance += analysis.side_bet_variances[side.side_bet] * side.stake**2
    best = decisions - len(costs)
    tally = Tally(
        1, seat.staked, seat.net, expected, mistakes, lapses, fine_points, variance, decisions, best
    )
    return SeatGrade(seat, tally, deviation, costs)
