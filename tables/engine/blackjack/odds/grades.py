"""A finished round, split into what the rules, the choices and the cards each contributed.

Amounts are hundredths of a chip. Results are exact; expectations are floats.
"""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from tables.engine.blackjack.actions import Action, DecidedBy
from tables.engine.blackjack.hand import POINTS
from tables.engine.blackjack.odds.analysis import Analysis
from tables.engine.blackjack.odds.chart import HandKind
from tables.engine.blackjack.odds.cut_card import cut_card_effect
from tables.engine.blackjack.odds.judgement import Judgements, judge_round
from tables.engine.blackjack.results import BehindResult, RoundRecord, SeatResult

# How closely two seats' results go together, since they face the same dealer's hand. See
# docs/developers/odds.md.
SEAT_CORRELATION = 0.37


class Mistake(NamedTuple):
    """A wrong choice. Hands that share a cell of the strategy chart count as the same."""

    chosen: Action
    better: Action  # the chart's play, or the index's
    holding: HandKind
    total: int  # for a pair, the points of one card
    upcard: int  # its points, the ace being 1
    system: str  # these two keys name the index that was missed, and are otherwise empty
    index_key: str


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
    unaided: tuple[int, int]  # the tally's `decisions` and `best_decisions`, less the coached ones


class RoundGrade(NamedTuple):
    seats: list[SeatGrade]
    tally: Tally  # of all the seats together
    behind: tuple[BehindResult, ...]  # in no tally, since a backer decides nothing

    def by_player(self) -> dict[int, list[SeatGrade]]:
        """Bots are left out."""
        spots: dict[int, list[SeatGrade]] = {}
        for seat in self.seats:
            if not seat.result.bot:
                spots.setdefault(seat.result.player, []).append(seat)
        return spots


def grade_round(
    record: RoundRecord,
    analysis: Analysis,
    judgements: Judgements | None = None,
    coached: Collection[tuple[int, int]] = (),
) -> RoundGrade:
    """Grade a round that is not void, by the analysis of its own rules.

    Without `judgements`, it goes by the strategy chart. Each of `coached` is a decision that the
    coach showed first: a seat, and how many decisions that seat had made in the round before it.
    """
    if judgements is None:
        judgements = judge_round(analysis, record)
    edge = (analysis.house_edge_pct + cut_card_effect(record.rules)) / 100
    seats = [
        _grade_seat(record, seat, analysis, edge, judgements, coached)
        for seat in record.result.seats
    ]
    return RoundGrade(seats, as_one_round(seats), record.behind)


def as_one_round(seats: Sequence[SeatGrade]) -> Tally:
    """Of some seats in the same round, whose results go together."""
    if len(seats) == 1:
        return seats[0].tally
    total = Tally._make(map(sum, zip(*(seat.tally for seat in seats), strict=True)))
    deviations = [seat.deviation for seat in seats]
    shared = SEAT_CORRELATION * (sum(deviations) ** 2 - sum(d * d for d in deviations))
    return total._replace(rounds=1, variance=total.variance + shared)


def _grade_seat(
    record: RoundRecord,
    seat: SeatResult,
    analysis: Analysis,
    edge: float,
    judgements: Judgements,
    coached: Collection[tuple[int, int]],
) -> SeatGrade:
    upcard = POINTS[record.result.dealer[0]]
    costs: list[tuple[int, Mistake, float]] = []
    mistakes = lapses = fine_points = 0.0
    decisions = 0
    unaided: list[bool] = []  # whether each was right
    own = [(place, each) for place, each in enumerate(record.decisions) if each.seat == seat.seat]
    for earlier, (place, decision) in enumerate(own):
        # A spot that cannot afford insurance may still be asked, and has no choice.
        if (judgement := judgements.get(place)) is None or len(decision.legal) == 1:
            continue
        mistake, fine_point = judgement.cost(decision.action)
        cost = judgement.cost_at(seat.bet, decision.action) if mistake else 0
        fine_points += fine_point * seat.bet
        if decision.by is not DecidedBy.PLAYER:
            lapses += cost
            continue
        decisions += 1
        if (seat.seat, earlier) not in coached:
            unaided.append(not mistake)
        if mistake:
            mistakes += cost
            system, index, _ = judgement.departure or ("", "", "")
            made = Mistake(decision.action, judgement.chart, *judgement.row, upcard, system, index)
            costs.append((place, made, cost))

    deviation = analysis.standard_deviation * seat.bet
    if costs:  # a wrong double or split puts more at stake than perfect play would
        deviation = max(deviation, sum(hand.stake for hand in seat.hands))
    expected, variance = -edge * seat.bet, deviation**2
    for side in seat.side_results:
        expected -= analysis.side_edge_pct(side.side_bet, record.rules.side_pays) / 100 * side.stake
        variance += analysis.side_variance(side.side_bet, record.rules.side_pays) * side.stake**2
    best = decisions - len(costs)
    tally = Tally(
        1, seat.staked, seat.net, expected, mistakes, lapses, fine_points, variance, decisions, best
    )
    return SeatGrade(seat, tally, deviation, costs, (len(unaided), unaided.count(True)))
